import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '../shared/channels.ts';
import type { AppEvent, Bridge } from '../shared/ipc.ts';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  // Only a file that the user handed over has a path, and the page never sees it.
  dropFiles: (files) =>
    ipcRenderer.invoke(
      CHANNELS.drop,
      files.map((file) => webUtils.getPathForFile(file)),
    ),
  onEvent(listener) {
    const relay = (_: unknown, event: AppEvent): void => listener(event);
    ipcRenderer.on(CHANNELS.event, relay);
    return () => void ipcRenderer.off(CHANNELS.event, relay);
  },
};

contextBridge.exposeInMainWorld('exposureAudit', bridge);
