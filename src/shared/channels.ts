/** The IPC channels. They are apart from the contract in ipc.ts, so that the preload need not carry its schemas. */
export const CHANNELS = { call: 'call', drop: 'drop', event: 'event' } as const;
