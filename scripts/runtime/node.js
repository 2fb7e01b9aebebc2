import { ensureElectron } from './electron.js';

/** The major version inside Electron, so the engine meets one platform wherever it runs. better-sqlite3 crashes Node 20. */
const OLDEST_NODE = 24;

export function hostNodeWillDo() {
  return Number.parseInt(process.versions.node, 10) >= OLDEST_NODE;
}

/** The host's Node when it is new enough, and otherwise the one inside Electron. */
export function nodeRuntime() {
  return hostNodeWillDo()
    ? { command: process.execPath, env: process.env }
    : { command: ensureElectron(), env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
}
