import { z } from 'zod'
import { call } from './call.ts'
import type { Masked } from './text.ts'

export interface ServerTool {
  /** What the model and `/tool` call it. */
  name: Masked
  description: Masked
  /** JSON pointers to the fields that its output schema declares. */
  fields: Masked[]
  /** JSON pointers to the fields that are enveloped; `''` is the whole result. */
  secretFields: Masked[]
}

export interface Server {
  id: string
  name: Masked
  /** Its command line or its address. */
  target: Masked
  /** `retrying` has failed and will try again by itself. */
  status: 'off' | 'connecting' | 'connected' | 'retrying' | 'failed'
  error?: Masked
  /** The end of what it wrote to stderr. */
  stderr: Masked
  /** The vault entries that hold its credentials. */
  credentials: Masked[]
  tools: ServerTool[]
}

/** The names of the servers that were added, and of those that took the place of one. */
export interface Added {
  added: Masked[]
  replaced: Masked[]
}

const server = z.object({ id: z.string() })

export const serverCalls = {
  'servers.list': call(z.void()).returns<Server[]>(),
  /** The usual `mcpServers` JSON. Nothing is added unless all of it can be read. */
  'servers.add': call(z.object({ json: z.string() })).returns<Added>(),
  /** Shows the system's file picker and adds the servers of that file; `null` if none was picked. */
  'servers.import': call(z.void()).returns<Added | null>(),
  'servers.setEnabled': call(server.extend({ enabled: z.boolean() })).returns(),
  'servers.reconnect': call(server).returns(),
  'servers.remove': call(server).returns(),
  'servers.setSecretFields': call(
    server.extend({ tool: z.string(), fields: z.array(z.string().max(1000)).max(100) }),
  ).returns(),
}

export interface ServerEvents {
  'servers.changed': null
}
