import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Account, Endpoint } from '../../src/core/sources/service/client/service.ts';
import type { SandboxOptions } from '../../src/sandbox/server.ts';

export type RequestCounts = Partial<Record<Endpoint, number>>;

export interface BenchService extends AsyncDisposable {
  account: Account;
  /** The variables that point a process at it. */
  env: Record<string, string>;
  /** Requests since the last call. */
  takeCounts(): Promise<RequestCounts>;
}

/** The sandbox in a process of its own, standing in for a real service. */
export async function startService(
  options: Pick<SandboxOptions, 'data' | 'latencyMs' | 'tls'>,
): Promise<BenchService> {
  const child = fork(join(import.meta.dirname, 'service-process.ts'));
  const ended = new AbortController();
  const exit = once(child, 'exit').then(() => ended.abort());

  async function ask<Answer>(message: object): Promise<Answer> {
    child.send(message);
    const [answer] = (await once(child, 'message', ended)) as [Answer];
    return answer;
  }

  const account = await ask<Account>(options);
  return {
    account,
    env: {
      EXPOSURE_AUDIT_BASE_URL: account.baseUrl,
      EXPOSURE_AUDIT_API_KEY: account.apiKey,
      EXPOSURE_AUDIT_API_SECRET: account.apiSecret,
    },
    takeCounts: () => ask({}),
    async [Symbol.asyncDispose]() {
      child.kill();
      await exit;
    },
  };
}
