import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSandbox, type SandboxOptions } from '../../sandbox/server.ts';
import type { Choices } from '../../shared/audits.ts';
import type { ErasureRequest } from '../../shared/erasure.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import type { Access, RunOptions } from '../engine-api.ts';
import { openEngine } from '../engine.ts';
import { scaledTiming } from '../sources/http/timing.ts';
import type { Source } from '../sources/source.ts';
import { DATABASE_FILE, openDatabase } from '../store/database.ts';
import { DATA_KEY, DATABASE_KEY } from './database.ts';

let emptyDatabase: Buffer | undefined;

/** The migrations run once, since they take longer than most tests. Later folders get a copy of what they made. */
function createDatabase(folder: string) {
  const path = join(folder, DATABASE_FILE);
  if (emptyDatabase) {
    mkdirSync(folder, { mode: 0o700 });
    writeFileSync(path, emptyDatabase, { mode: 0o600 });
  } else {
    openDatabase(folder, DATABASE_KEY).close();
    emptyDatabase = readFileSync(path);
  }
}

/** An engine on a temporary data folder, with a lasting key and a sandbox that passes for a real service. */
export async function harness(
  options: { sandbox?: SandboxOptions; now?: () => Date; sources?: Source[] } = {},
) {
  const root = mkdtempSync(join(tmpdir(), 'exposure-audit-test-'));
  const folder = join(root, 'data');
  const sandbox = await startSandbox({ marked: false, record: true, ...options.sandbox });
  process.env.EXPOSURE_AUDIT_PWNED_URL = sandbox.account.baseUrl;
  createDatabase(folder);
  const engine = openEngine(folder, DATABASE_KEY, { now: options.now, sources: options.sources });
  const access: Access = { account: sandbox.account, dataKey: { hex: DATA_KEY, lasting: true } };
  /** Writes a file outside the data folder, and gives its path. */
  function file(name: string, content: string | Buffer) {
    writeFileSync(join(root, name), content);
    return join(root, name);
  }
  return {
    engine,
    access,
    sandbox,
    folder,
    file,
    /** Audits a file with this content, and gives the summary with every item. */
    async audit(kind: AuditKind, content: string, choices: Choices & RunOptions = {}, as = access) {
      const draft = await engine.open({ kind, files: [{ path: file(kind, content) }] }, as);
      const summary = await draft.run({ timing: scaledTiming(0.1), ...choices });
      return { ...summary, items: [...engine.results.items(summary.id, 'row')] };
    },
    erase: (request: ErasureRequest) => engine.erase(request, access.dataKey),
    /** The requests so far to the endpoint whose path ends so. */
    requestsTo: (path: string) => sandbox.requests.filter(({ url }) => url.split('?')[0]!.endsWith(path)),
    async [Symbol.asyncDispose]() {
      // Unset, it would be the real address. This one is refused.
      process.env.EXPOSURE_AUDIT_PWNED_URL = 'none';
      engine.close();
      await sandbox.close();
      rmSync(root, { recursive: true, force: true });
    },
  };
}

export type Harness = Awaited<ReturnType<typeof harness>>;

/** A clock that a test moves on. */
export function clock(start = '2026-03-01T12:00:00Z') {
  let time = Date.parse(start);
  return { now: () => new Date(time), addDays: (days: number) => void (time += days * 86_400_000) };
}
