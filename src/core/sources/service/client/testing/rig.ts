import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import pMap from 'p-map';
import { onTestFinished } from 'vitest';
import { type SandboxOptions, startSandbox } from '../../../../../sandbox/server.ts';
import { type ClientOptions, ServiceFailure } from '../../../http/api.ts';
import { createService } from '../client.ts';
import type { Account, Service } from '../service.ts';

export const sha256 = (text: string) => hash('sha256', text);
export const prefixOf = (password: string) => sha256(password).slice(0, 10);
export const prefixes = (count: number) => Array.from({ length: count }, (_, index) => prefixOf(`p${index}`));

/** Retries quickly, and gives up on nothing for want of time, however busy the machine. */
export const PATIENT = { backoffMs: 1, maxBackoffMs: 20, probeMs: 20, giveUpMs: 60_000, forbiddenMs: 60_000 };
/** For a service that stays dead. No request times out, so a stall of the machine cannot change the reason. */
export const QUICK_TO_GIVE_UP = { ...PATIENT, replyMs: 3_600_000, giveUpMs: 200 };

export function connect(account: Account, options: Partial<ClientOptions> = {}) {
  const service = createService(account, { concurrency: 8, timing: PATIENT, ...options });
  onTestFinished(() => service.close());
  return service;
}

export async function sandboxWith(options: SandboxOptions = {}) {
  const sandbox = await startSandbox({ record: true, ...options });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** A loopback server that behaves as no service should. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, account: { baseUrl, apiKey: 'key', apiSecret: 'secret' } };
}

/** `answered`, or the failure as `reason/scope`. */
export function ending(call: Promise<unknown>) {
  return call.then(
    () => 'answered',
    (error) => (error instanceof ServiceFailure ? `${error.reason}/${error.scope}` : Promise.reject(error)),
  );
}

/** The distinct endings of so many password look-ups. */
export async function lookUp(service: Service, count: number, concurrency = 8) {
  const all = await pMap(prefixes(count), (prefix) => ending(service.passwordCandidates(prefix)), {
    concurrency,
  });
  return [...new Set(all)].toSorted();
}

export async function endings(calls: Promise<unknown>[]) {
  return [...new Set(await Promise.all(calls.map(ending)))].toSorted();
}
