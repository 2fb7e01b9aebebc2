import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSandbox, type SandboxOptions } from '../../sandbox/server.ts';
import type { Access } from '../engine-api.ts';
import { openEngine } from '../engine.ts';

/** An engine on a temporary data folder, with a lasting key and a sandbox that passes for a real service. */
export async function harness(options: { sandbox?: SandboxOptions; now?: () => Date } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'exposure-audit-test-'));
  const folder = join(root, 'data');
  const sandbox = await startSandbox({ marked: false, record: true, ...options.sandbox });
  const engine = openEngine(folder, { now: options.now });
  const access: Access = { account: sandbox.account, dataKey: { hex: '5a'.repeat(32), lasting: true } };
  return {
    engine,
    access,
    sandbox,
    folder,
    /** Writes a file outside the data folder, and gives its path. */
    file(name: string, content: string | Buffer) {
      writeFileSync(join(root, name), content);
      return join(root, name);
    },
    async [Symbol.asyncDispose]() {
      engine.close();
      await sandbox.close();
      rmSync(root, { recursive: true, force: true });
    },
  };
}

export type Harness = Awaited<ReturnType<typeof harness>>;
