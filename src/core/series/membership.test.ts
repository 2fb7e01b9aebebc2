import { expect, test } from 'vitest';
import type { AuditKind } from '../../shared/verdicts.ts';
import { reportHtml } from '../report/index.ts';
import { deriveKeys } from '../secrets/keys.ts';
import { decryptedDatabase } from '../testing/database.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';
import { serving } from '../testing/tasks.ts';

const company = (name: string, count = 4, seed = 0) =>
  vault(
    Array.from({ length: count }, (_, index) => ({
      title: `${name} ${index}`,
      password: index === 0 ? strong(seed) : strong(`${name}${index}`),
      folder: 'Finance',
    })),
  );
const exposing = () => harness({ sandbox: { data: { passwords: [strong(0)], cards: [card(1)] } } });
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);
const FALSE_MATCH = { kind: 'false-match', owner: '', reason: '', until: null } as const;

/** Audits a file of this name, and checks that the preview named the same series. */
async function auditFile(h: Harness, kind: AuditKind, name: string, content: string, access = h.access) {
  const draft = await h.engine.open({ kind, files: [{ path: h.file(name, content) }] }, access);
  const { series, joinedBy } = await draft.preview({ offline: true });
  const audit = await draft.run({ offline: true });
  expect(audit.series).toBe(series);
  return [series, joinedBy];
}

test('unrelated exports of one name share no trend, comparison, mark or decision', async () => {
  await using h = await exposing();
  const { queries, results } = h.engine;
  const north = await h.audit('vault', company('North'));
  queries.setMarks({
    id: north.id,
    target: { folder: 'Finance' },
    marks: { owner: 'Accounts', inScope: false },
  });
  const south = await h.audit('vault', company('South'));

  expect([north.series, south.series]).toEqual(['vault', 'vault (2)']);
  expect(queries.trend({ id: south.id })).toHaveLength(1);
  expect(results.rows(south.id)[0]!.entry).toMatchObject({ owner: null, inScope: true });
  expect(await reportHtml(h.engine, { id: south.id })).not.toMatch(
    /North|Accounts(?! that are not in the vault)/,
  );
  const later = await h.audit('vault', company('North', 5));
  expect(results.rows(later.id)[0]!.entry).toMatchObject({ owner: 'Accounts', inScope: false });
  expect(queries.listSeries({})).toMatchObject([
    { audits: 2, latest: later.id },
    { audits: 1, latest: south.id },
  ]);
});

test.each([
  ['vault', (rows: number[]) => vault(rows.map((row) => ({ title: `Site ${row}`, password: strong(row) })))],
  ['vault', (rows: number[]) => ['password', ...rows.map((row) => strong(row))].join('\n')],
  ['emails', (rows: number[]) => rows.map((row) => `user${row}@firm.example`).join('\n')],
  ['cards', (rows: number[]) => rows.map((row) => card(row)).join('\n')],
] as const)('%s: a renamed file joins when most of it was in the latest audit', async (kind, content) => {
  await using h = await harness();
  expect(await auditFile(h, kind, 'north.txt', content(range(0, 10)))).toEqual(['north', null]);
  expect(await auditFile(h, kind, 'renamed.txt', content(range(4, 14)))).toEqual(['north', 'contents']);
  expect(await auditFile(h, kind, 'north.txt', content(range(9, 19)))).toEqual(['north (2)', null]);
});

test('a large card file is judged by a sample, and by its IDs under another data key', async () => {
  await using h = await harness();
  const content = (from: number) =>
    ['customer_id,card_number', ...range(from, from + 9000).map((row) => `cus_${row},${card(row)}`)].join(
      '\n',
    );
  const otherKey = { ...h.access, dataKey: { hex: '01'.repeat(32), lasting: true } };
  await auditFile(h, 'cards', 'billing.csv', content(0));
  expect(await auditFile(h, 'cards', 'next.csv', content(4000), otherKey)).toEqual(['billing', 'contents']);
  expect(await auditFile(h, 'cards', 'other.csv', content(9000))).toEqual(['other', null]);
});

test('an export with an ID of its own joins by that, however its entries have changed', async () => {
  await using h = await harness();
  const organisation = (organizationId: string, name: string) => {
    const { items } = JSON.parse(company(name));
    const collections = [{ id: 'all', organizationId, name: 'All' }];
    return JSON.stringify({
      encrypted: false,
      collections,
      items: items.map((item) => ({ ...item, organizationId })),
    });
  };
  const [north, south] = ['1', '2'].map((digit) => `${digit.repeat(8)}-aaaa-4bbb-8ccc-${digit.repeat(12)}`);
  await auditFile(h, 'vault', 'north.json', organisation(north, 'Old'));
  expect(await auditFile(h, 'vault', 'renamed.json', organisation(north, 'New'))).toEqual([
    'north',
    'identity',
  ]);
  expect(await auditFile(h, 'vault', 'north.json', organisation(south, 'Other'))).toEqual([
    'north (2)',
    null,
  ]);
});

test('a named series takes any audit, but no report compares two that share no entries', async () => {
  await using h = await exposing();
  const north = await h.audit('vault', company('North'), { series: 'All' });
  const south = await h.audit('vault', company('South'), { series: 'All', whole: true });
  expect(h.engine.queries.previousAudit({ id: south.id })).toBeNull();
  expect(await reportHtml(h.engine, { id: south.id })).not.toContain('North');
  const later = await h.audit('vault', company('North'), { series: 'All', whole: true });
  expect(h.engine.queries.previousAudit({ id: later.id })?.id).toBe(north.id);
});

test('a re-check of an older export says so, and is never the latest state', async () => {
  await using h = await exposing();
  const { queries, results } = h.engine;
  const first = await h.audit('vault', company('North'), { keep: true });
  const fixed = await h.audit('vault', company('North', 4, 9));
  const recheck = await h.engine.recheck(first.id, h.access);

  expect(recheck.notices.map(({ code }) => code)).toContain('older-export');
  expect(queries.listSeries({})).toMatchObject([{ audits: 3, latest: fixed.id }]);
  expect(queries.previousAudit({ id: recheck.id })?.id).toBe(first.id);
  expect(results.changes(fixed.id, recheck.id).counts).toMatchObject({ new: 0, fixed: 1 });
  const next = await h.audit('vault', company('North', 5, 9));
  expect(queries.previousAudit({ id: next.id })?.id).toBe(fixed.id);
  expect(queries.trend({ id: next.id }).map(({ matched }) => matched)).toEqual([1, 0, 0]);
});

test('an audit that is moved to a series of its own starts its tasks afresh', async () => {
  await using h = await serving({ passwords: [strong(0)] });
  await h.audit('vault', company('North'));
  h.addDays(10);
  const { id } = await h.audit('vault', company('North'));
  const firstSeen = () => h.engine.results.rows(id)[0]!.firstSeen;
  expect(firstSeen()).toBe('2026-03-01');
  h.engine.queries.moveAudit({ id, to: 'Apart' });
  expect(firstSeen()).toBe('2026-03-11');
});

test('a series is renamed, and an audit moves with its re-checks, decisions and last marks', async () => {
  await using h = await exposing();
  const { queries, results } = h.engine;
  const stray = await h.audit('vault', company('North'), { series: 'Stray', keep: true });
  const recheck = await h.engine.recheck(stray.id, h.access);
  queries.decideMany({ id: stray.id, on: { items: [1] }, decision: FALSE_MATCH });
  queries.setMarks({ id: stray.id, target: { folder: 'Finance' }, marks: { owner: 'Accounts' } });
  await h.audit('vault', company('North'), { series: 'North' });

  expect(() => queries.renameSeries({ kind: 'vault', name: 'Stray', to: 'North' })).toThrow(
    'Another series has that name.',
  );
  queries.moveAudit({ id: recheck.id, to: 'North' });
  queries.renameSeries({ kind: 'vault', name: 'North', to: 'North Trading' });
  expect(queries.listSeries({})).toMatchObject([{ name: 'North Trading', audits: 3 }]);
  expect(results.rows('latest')[0]).toMatchObject({
    entry: { owner: 'Accounts' },
    items: [{ decision: { kind: 'false-match', lapsed: null } }],
  });
});

test.each([
  ['vault', company('North'), company('North', 4, 9)],
  ['cards', card(1), card(50)],
] as const)(
  "%s: a decision's fingerprint goes with the last audit that holds it",
  async (kind, content, changed) => {
    await using h = await exposing();
    const { queries } = h.engine;
    const first = await h.audit(kind, content, { series: 'One' });
    queries.decideMany({ id: first.id, on: { items: [1] }, decision: FALSE_MATCH });
    const second = await h.audit(kind, content, { series: 'One' });
    await h.audit(kind, changed, { series: 'One' });
    const fingerprint = deriveKeys(h.access.dataKey).fingerprint(
      ...(kind === 'vault' ? (['password', strong(0)] as const) : (['card', card(1)] as const)),
    );
    const isStored = () => {
      const bytes = decryptedDatabase(h.folder);
      return [fingerprint, fingerprint.toString('hex'), fingerprint.toString('base64url')].some((form) =>
        bytes.includes(form),
      );
    };

    queries.deleteAudit({ id: first.id });
    expect(queries.items({ id: second.id }).rows[0]!.decision).toMatchObject({ lapsed: null });
    expect(isStored()).toBe(true);
    queries.deleteAudit({ id: second.id });
    expect(isStored()).toBe(false);
  },
);
