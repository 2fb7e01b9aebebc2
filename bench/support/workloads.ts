// Work that several scenarios time, each with the check of its answers.
import assert from 'node:assert/strict';
import { rmSync, statSync } from 'node:fs';
import type { ReportFormat } from '../../src/shared/reports.ts';
import { type CardFile, writeCards } from '../inputs/cards.ts';
import { distinctLogins, everydayLogins, exposedPasswords } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Bench } from './bench.ts';
import type { Measure } from './measure.ts';
import { type BenchService, startService } from './service.ts';

export const LATENCY_MS = 25;
export const CONCURRENCY = 16;

export function offlineVault(bench: Bench, entries: number): string {
  return writeBitwarden(bench.path(`vault-${entries}.json`), everydayLogins(entries));
}

/** Writes a vault, and gives a function that audits it offline. */
export function offlineAudit(bench: Bench, entries: number): () => Promise<Measure> {
  const path = offlineVault(bench, entries);
  return async () => {
    const run = await bench.audit(['vault', path, '--offline']);
    assert.deepEqual([run.totals.entries, run.totals.unscored], [entries, 0]);
    return run;
  };
}

export interface PasswordCheck {
  /** To plant in the service. */
  exposed: string[];
  ours(env: Record<string, string>, flags?: string[]): Promise<Measure>;
  baseline(file: string, concurrency: number, env: Record<string, string>): Promise<Measure>;
}

/** Writes a vault of distinct passwords, to be looked up by us or by a baseline. */
export function passwordCheck(bench: Bench, passwords: number): PasswordCheck {
  const logins = distinctLogins(passwords);
  const path = writeBitwarden(bench.path('vault.json'), logins);
  const exposed = exposedPasswords(logins);
  return {
    exposed,
    async ours(env, flags = []) {
      const args = ['vault', path, '--skip', 'emails', '--concurrency', String(CONCURRENCY), ...flags];
      const run = await bench.audit(args, { env });
      assert.deepEqual([run.totals.items.password.exposed, run.totals.pending], [exposed.length, 0]);
      return run;
    },
    async baseline(file, concurrency, env) {
      const run = await bench.script(`baselines/${file}`, [path, String(concurrency)], env);
      assert.equal(Number.parseInt(run.stdout, 10), exposed.length);
      return run;
    },
  };
}

export async function cardAudit(
  bench: Bench,
  file: CardFile,
  service: BenchService,
  env: Record<string, string> = {},
): Promise<Measure> {
  const run = await bench.audit(['cards', file.path], { env: { ...service.env, ...env } });
  const { exposed, 'not-found': notFound } = run.totals.items.card;
  // A number may, by chance, also be one of the other people's cards that the sandbox invents.
  assert.ok(exposed >= file.exposed.length);
  assert.equal(exposed + notFound, file.rows);
  return run;
}

/** Leaves an audit of a million cards in the history, and gives their number. */
export async function auditMillionCards(bench: Bench): Promise<number> {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  await cardAudit(bench, file, service);
  return file.rows;
}

/** Writes a report of the newest audit, and removes it again. */
export async function report(bench: Bench, format: ReportFormat): Promise<Measure & { bytes: number }> {
  const path = bench.path(`report.${format === 'pack' ? 'zip' : format}`);
  const run = await bench.command(['report', 'latest', '--format', format, '--out', path]);
  const bytes = statSync(path).size;
  rmSync(path);
  return { ...run, bytes };
}
