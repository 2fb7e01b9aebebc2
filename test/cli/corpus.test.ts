import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { passwordUnder } from '../../src/core/sources/corpus/testing/compact.ts';
import { sha1, writeCorpus } from '../../src/core/sources/corpus/testing/write-corpus.ts';
import { NO_ACCOUNT, until, unwrapped, workbench, type Workbench } from './support/workbench.ts';

const [EXPOSED, SAFE, LATE] = ['000', '001', 'FFF'].map(passwordUnder);
const vaultOf = (w: Workbench, ...passwords: string[]) =>
  w.file(
    'v.csv',
    ['name,url,username,password', ...passwords.map((text, row) => `S${row},,,${text}`)].join('\n'),
  );

/** Downloads until the sandbox has been asked for a range and these files are written, and then sends the signal. */
async function downloadUntil(w: Workbench, prefix: string, signal: NodeJS.Signals, files: string[] = []) {
  const from = w.sandbox.requests.length;
  const { child, done } = w.start(['corpus', 'download', 'pwned', '--json']);
  // The first request is for a famous password's range.
  await until(
    () => w.sandbox.requests.length > from + 1 && w.sandbox.requests.at(-1)!.url >= `/range/${prefix}`,
  );
  // A range that is being retried holds its file back, while later ones are asked for.
  await until(() => files.every((name) => existsSync(join(w.cwd, 'pwned', name))));
  child.kill(signal);
  return done;
}

test('a download through seeded faults and kills equals an undisturbed one', async () => {
  const shards = '0123456789AB'.split('').map((digit) => `00${digit}.bin`);
  const calm = await workbench();
  const paused = await downloadUntil(calm, '01400', 'SIGINT', shards);
  expect(paused.status).toBe(3);
  expect(JSON.parse(paused.stdout)).toMatchObject({ complete: false, stopReason: 'cancelled' });

  const rates = { reset: 0.02, 500: 0.02, torn: 0.02, html: 0.02 };
  const rough = await workbench({ faults: { seed: 14, rates } });
  for (const prefix of ['00080', '00480', '00880']) await downloadUntil(rough, prefix, 'SIGKILL');
  await downloadUntil(rough, '01400', 'SIGKILL', shards);
  const bytes = (w: Workbench) => shards.map((name) => readFileSync(join(w.cwd, 'pwned', name), 'hex'));
  expect(bytes(rough)).toEqual(bytes(calm));
  expect(rough.sandbox.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test("an audit on the sandbox's download is a demo, and a real audit cannot be finished with it", async () => {
  const w = await workbench({ marked: true, data: { passwords: [EXPOSED] } });
  await downloadUntil(w, '00900', 'SIGINT');
  const { value } = await w.json(['vault', vaultOf(w, EXPOSED, SAFE), '--corpus', 'pwned', '--offline']);
  expect(value).toMatchObject({
    demo: true,
    totals: { items: { password: { exposed: 1, 'not-found': 1 } } },
  });

  await w.run(['vault', vaultOf(w, SAFE), '--offline']);
  expect(await w.json(['resume', 'latest', '--corpus', 'pwned', '--offline'])).toMatchObject({
    status: 3,
    value: { demo: false, totals: { reasons: [{ reason: 'sandbox-reply' }] } },
  });
});

test('a built corpus can be copied, is described in reports, and shows what a copy has lost', async () => {
  const w = await workbench();
  writeCorpus(join(w.cwd, 'list.txt'), { hashes: 5000, passwords: [EXPOSED] });
  expect(await w.json(['corpus', 'build', 'list.txt', 'built'])).toMatchObject({
    status: 0,
    value: { complete: true, estimatedHashes: 5001 },
  });
  cpSync(join(w.cwd, 'built'), join(w.cwd, 'copy'), { recursive: true });
  rmSync(join(w.cwd, 'copy', `${sha1(LATE).slice(0, 3)}.bin`));

  const audit = ['vault', vaultOf(w, EXPOSED, SAFE, LATE), '--corpus', 'copy', '--offline'];
  expect(await w.json(audit, { env: NO_ACCOUNT })).toMatchObject({
    status: 3,
    value: {
      demo: false,
      totals: { items: { password: { exposed: 1, 'not-found': 1, 'not-checked': 1 } } },
    },
  });

  await w.run(['report', 'latest', '--format', 'html', '--out', 'report.html']);
  expect(readFileSync(join(w.cwd, 'report.html'), 'utf8')).toMatch(
    /5,001 hashes in \d+ MB, dated \d+ \w+ \d{4}, with false matches at 1 in [\d.]+ \w+ look-ups/,
  );
  await w.run(['report', 'latest', '--format', 'json', '--out', 'report.json']);
  expect(readFileSync(join(w.cwd, 'report.json'), 'utf8')).toContain('"falseMatchRate"');

  const checked = await w.run(['corpus', 'check', 'copy']);
  expect(checked.status).toBe(1);
  expect(unwrapped(checked.stdout)).toContain('FFF00 to FFFFF: missing');
  expect(w.sandbox.requests).toEqual([]);
});
