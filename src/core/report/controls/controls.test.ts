import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FRAMEWORK_IDS, type ReportOptions } from '../../../shared/reports.ts';
import { findAudit, saveAudit } from '../../store/audits.ts';
import { openDatabase } from '../../store/database.ts';
import { assessControls } from '../index.ts';
import { CARDS, PASSWORDS, reportBench, vaultFile, type Login } from '../testing/fixtures.ts';
import { CARD_CONTROLS } from './card-controls.ts';
import { PASSWORD_CONTROLS } from './password-controls.ts';
import { DATABASE_KEY } from '../../testing/database.ts';

const bench = reportBench();
const GOOD: Login = { name: 'Bank', username: 'hesketh', password: PASSWORDS.strong };
const TOTP = 'JBSWY3DPEHPK3PXP';

const assess = (options: ReportOptions) => assessControls(bench.h.engine, options);
const having = (result: string, id: string) =>
  assess({ id })
    .filter((control) => control.result === result)
    .map(({ reference }) => reference);
const auditOf = (...logins: Login[]) => bench.audit('vault', vaultFile(logins));

test('a sound vault has no exceptions, and what its export cannot show is not assessed', async () => {
  const id = await auditOf(GOOD);
  expect(having('exceptions', id)).toEqual([]);
  expect(having('not-assessed', id)).toEqual(['8.3.9']);
  expect(new Set(assess({ id }).map(({ framework }) => framework))).toEqual(new Set(FRAMEWORK_IDS));
  expect(new Set(assess({ id, frameworks: ['cis'] }).map(({ framework }) => framework))).toEqual(
    new Set(['cis']),
  );
});

test.each<[string, Partial<Login>, string[]]>([
  ['15 characters', { password: 'vK7#pLw2-xqRt!z' }, []],
  ['14 characters', { password: 'vK7#pLw2-xqRt!' }, ['3.1.1.2 (length)']],
  ['12 characters', { password: 'vK7#pLw2-xqR' }, ['3.1.1.2 (length)', '5.2 (length)']],
  ['11 characters', { password: 'vK7#pLw2-xq' }, ['3.1.1.2 (length)', '8.3.6', '5.2 (length)']],
  ['11 characters and a one-time code', { password: 'vK7#pLw2-xq', totp: TOTP }, ['8.3.6']],
  ['no digit', { password: 'vKq#pLwz-xqRt!zBnMy' }, ['8.3.6']],
  [
    'an exposure',
    { password: PASSWORDS.exposed },
    ['3.1.1.2 (blocklist)', '3.1.1.2 (compromise)', 'IA-5(1)(a), (b)', 'A.5.17', 'CC6.1', '6.2.12'],
  ],
  ['a second use', { password: PASSWORDS.strong }, ['5.2 (unique)', 'A.5.17', 'CC6.1']],
  ['a card in its place', { card: CARDS.clean }, ['3.5.1', '12.10.7']],
])('each framework judges a password with %s on its own', async (_, login, references) => {
  expect(
    having('exceptions', await auditOf(GOOD, { name: 'Portal', username: 'tindall', ...login })),
  ).toEqual(references);
});

test("a vault's cards are not cleared of security codes, which are never read", async () => {
  expect(having('not-assessed', await auditOf({ name: 'Card', card: CARDS.clean }))).toContain('3.3.1');
});

test('one unchecked row in a complete audit rules out "no exceptions found"', async () => {
  const clean = 'customer_id,card_number,expiry\nA,54252334****9903,09/2099';
  expect(having('no-exceptions', await bench.audit('cards', clean))).toEqual(['3.2.1', '3.3.1', '3.5.1']);

  const id = await bench.audit('cards', `${clean}\nB,************4242,09/2099`);
  expect(bench.h.engine.queries.audit({ id }).status).toBe('complete');
  expect(assess({ id })).toMatchObject(Array(3).fill({ result: 'not-assessed', uncheckedCount: 1 }));

  const vault = await auditOf(GOOD, { name: 'Damaged', password: 'vK7#pLw29-x\ufffd\ufffdRt!zBn4M' });
  expect(having('no-exceptions', vault)).toEqual([]);
});

const TRUNCATED = '54252334****9903';

test.each([
  ['the ID', `id,pan\n${CARDS.clean},${TRUNCATED}`, '3.5.1'],
  ['a note', `id,pan,notes\nA,${TRUNCATED},was 4916 - 3385 - 0608 - 2832 until May`, '3.5.1'],
  ['a second column', `id,pan,token\nA,${TRUNCATED},${CARDS.clean}`, '3.5.1'],
  ["American Express's first 8", 'id,pan\nA,37828224***9943', '3.5.1'],
  ['too short a mask', 'id,pan\nA,5425233430**9903', '3.5.1'],
  ['a code in a note', `id,pan,notes\nA,${TRUNCATED},CVV 588`, '3.3.1'],
  ['a code on a row with no card', `id,pan,notes\nA,${TRUNCATED},\nB,,CVV 588`, '3.3.1'],
  ["Authorize.net's name for the code", `id,pan,x_card_code\nA,${TRUNCATED},588`, '3.3.1'],
])('card data in %s is an exception', async (_, file, reference) => {
  expect(having('exceptions', await bench.audit('cards', file))).toEqual([reference]);
});

test('cells that belong to no row, or that an older audit never looked through, clear nothing', async () => {
  const table = `id,pan,expiry\nA,${TRUNCATED},09/2099`;
  const titled = await bench.audit('cards', `Refund ${CARDS.clean} first\n${table}`);
  expect(having('not-assessed', titled)).toEqual(['3.3.1', '3.5.1']);

  const id = await bench.audit('cards', table);
  const db = openDatabase(bench.h.folder, DATABASE_KEY);
  const audit = findAudit(db, id);
  saveAudit(db, { ...audit, files: audit.files.map((file) => ({ ...file, searched: undefined })) });
  db.close();
  expect(having('not-assessed', id)).toEqual(['3.3.1', '3.5.1']);
  expect(assess({ id })[1]!.basis).toContain('did not look through every cell');
});

test("a decision covers a card's findings only when it is not about a match, and never its whole number", async () => {
  const id = await bench.audit('cards', `id,pan,expiry\nA,${CARDS.exposed},01/20\nB,${CARDS.expired},01/20`);
  for (const item of [1, 2])
    bench.h.engine.queries.decideMany({
      id,
      on: { items: [item] },
      decision: { kind: 'fixed', owner: '', reason: '', until: null },
    });
  expect(assess({ id }).map(({ basis }) => /Decisions cover (\d)/.exec(basis)?.[1])).toEqual([
    '1',
    undefined,
    undefined,
  ]);
});

test.each([
  [5_000_000, 'exceptions'],
  [3, 'no-exceptions'],
])('ASVS 6.2.4 judges a password seen %i times by how common it is', async (count, result) => {
  // A password that is once found exposed stays so throughout the workspace.
  const password = `${PASSWORDS.other}${count}`;
  const corpus = bench.h.file('corpus.txt', `${hash('sha1', password).toUpperCase()}:${count}\n`);
  const { id } = await bench.h.audit('vault', vaultFile([{ ...GOOD, password }]), { corpusPath: corpus });
  expect(having(result, id)).toContain('6.2.4');
});

test('an incomplete audit shows its exceptions, and clears nothing', async () => {
  const id = await bench.audit('vault', undefined, { offline: true });
  expect(having('no-exceptions', id)).toEqual([]);
  expect(having('exceptions', id)).toContain('6.2.4');
});

test('a card file is judged on what it stores, with its rows named', async () => {
  const results = assess({ id: await bench.audit('cards') });
  expect(
    results.map(({ reference, exceptions }) => [reference, exceptions.map(({ label }) => label)]),
  ).toEqual([
    ['3.2.1', ['CUS-Corfield']],
    ['3.3.1', ['CUS-Birkdale']],
    ['3.5.1', ['CUS-Ashgrove', 'CUS-Birkdale', 'CUS-Corfield']],
  ]);
});

test('an entry out of scope is no exception, and the result says that it was left out', async () => {
  const id = await auditOf(GOOD, { name: 'Portal', password: PASSWORDS.exposed });
  bench.h.engine.queries.setMarks({ id, target: { row: 2 }, marks: { inScope: false } });
  const breached = assess({ id }).find(({ reference }) => reference === '6.2.12');
  expect(breached).toMatchObject({
    result: 'no-exceptions',
    basis: expect.stringContaining('1 out of scope'),
  });
});

test('the manual lists every control with its exception', () => {
  const lines = readFileSync(join(import.meta.dirname, '../../../../docs/reports.md'), 'utf8')
    .toLowerCase()
    .split('\n');
  const missing = [...PASSWORD_CONTROLS, ...CARD_CONTROLS].filter(
    ({ reference, exception }) =>
      !lines.some((line) => line.includes(reference.toLowerCase()) && line.includes(exception.toLowerCase())),
  );
  expect(missing).toEqual([]);
});
