import { setTimeout } from 'node:timers/promises';
import { session } from 'electron';
import type { Connection } from '../core/engine-api.ts';
import type { Account } from '../core/index.ts';
import { proxyUrlFrom } from './proxy-url.ts';

/** Away from the office, the system's proxy script can be out of reach, and an offline audit must not wait for it. */
const PROXY_PATIENCE_MS = 5000;

/** Adds the system's proxy for the account's address. */
export async function connectionFor(account: Account | null): Promise<Connection> {
  return account ? { account, proxyUrl: await systemProxyFor(account.baseUrl) } : { account };
}

export async function systemProxyFor(url: string): Promise<string | undefined> {
  return proxyUrlFrom(
    await Promise.race([systemRoutes(url), setTimeout(PROXY_PATIENCE_MS, 'DIRECT', { ref: false })]),
  );
}

async function systemRoutes(url: string): Promise<string> {
  // A session of its own, since the window's is cut off from the network.
  const system = session.fromPartition('system-proxy', { cache: false });
  // A new session answers its first question with "DIRECT", before its settings have reached it.
  await system.resolveProxy(url);
  return system.resolveProxy(url);
}
