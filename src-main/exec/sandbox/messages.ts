// Requests and answers between two threads, in either direction.
import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads'

type Peer = MessagePort | Worker
type Reply<Answer> = { value: Answer } | { error: string }

export function request<Message, Answer>(peer: Peer, message: Message): Promise<Answer> {
  const { port1, port2 } = new MessageChannel()
  peer.postMessage({ message, port: port2 }, [port2])
  return new Promise((resolve, reject) => {
    port1.on('close', () => reject(new Error('The sandbox has shut down.')))
    port1.on('message', (reply: Reply<Answer>) => {
      if ('error' in reply) reject(new Error(reply.error))
      else resolve(reply.value)
      port1.close()
    })
  })
}

export function answer<Message>(peer: Peer, handle: (message: Message) => Promise<unknown>): void {
  peer.on('message', ({ message, port }: { message: Message; port: MessagePort }) => {
    handle(message).then(
      (value) => port.postMessage({ value }),
      (error: Error) => port.postMessage({ error: error.message }),
    )
  })
}
