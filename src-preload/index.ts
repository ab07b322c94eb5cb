import { contextBridge, ipcRenderer } from 'electron'
import { type Bridge, CALL_CHANNEL, EVENT_CHANNEL } from './contract/bridge.ts'

const bridge: Bridge = {
  call: (name, args) => ipcRenderer.invoke(CALL_CHANNEL, name, args),
  listen: (listener) => {
    ipcRenderer.on(EVENT_CHANNEL, (_event, name, payload) => listener(name, payload))
  },
}

contextBridge.exposeInMainWorld('sotto', bridge)
