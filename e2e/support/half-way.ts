import { expect } from '@playwright/test';
import type { Sandbox, SandboxOptions } from '../../src/sandbox/server.ts';
import { browserExport, strongPassword } from './vaults.ts';

const PASSWORDS = Array.from({ length: 800 }, (_, number) => strongPassword(number));
const EXPOSED = PASSWORDS.filter((_, number) => number % 10 === 0);
const ANSWERED_QUICKLY = 400;

export const LONG_VAULT = browserExport(PASSWORDS);

/** A service that answers half of `LONG_VAULT` at once, and then crawls until its latency is set to 0. */
export async function slowingService(service: (options: SandboxOptions) => Promise<Sandbox>) {
  const sandbox: Sandbox = await service({
    data: { passwords: EXPOSED },
    extraRoute() {
      if (sandbox.requests.length === ANSWERED_QUICKLY) sandbox.setLatency(3000);
      return undefined;
    },
  });
  return sandbox;
}

export async function halfWay(sandbox: Sandbox) {
  await expect
    .poll(() => sandbox.requests.length, { timeout: 60_000, intervals: [50] })
    .toBeGreaterThan(ANSWERED_QUICKLY);
}

/** The result is that of an undisturbed run, and the answers from before the interruption were kept. */
export function expectWhole(sandbox: Sandbox, audit: unknown) {
  const password = {
    exposed: EXPOSED.length,
    'not-found': PASSWORDS.length - EXPOSED.length,
    'not-checked': 0,
  };
  expect(audit).toMatchObject({ status: 'complete', totals: { items: { password } } });
  expect(sandbox.requests.length - PASSWORDS.length, 'look-ups repeated').toBeLessThanOrEqual(200);
}
