import { expect, test } from 'vitest';
import type { Progress } from '../../shared/audits.ts';
import { describeOverview } from '../../shared/overview.ts';
import { answerOf, endOfList } from '../../shared/series-summary.ts';
import { PROBLEMS, TASK_CHANGES } from '../../shared/table.ts';
import { resourcePath } from '../resources.ts';
import { clock, harness, type Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';

const DONE = { kind: 'done', owner: '', reason: '', until: null } as const;
const staff = (...seeds: (number | null)[]) =>
  vault(
    seeds.flatMap((seed, at) => (seed === null ? [] : { title: `Site ${at + 1}`, password: strong(seed) })),
  );
const answer = ({ engine: { queries } }: Harness, id = 'latest') =>
  answerOf(queries.audit({ id }), queries.seriesSummary({ id }));

async function exposing() {
  const time = clock();
  const data = { passwords: [1, 2, 3, 4, 5].map(strong), cards: [card(1)], otherCardsPerPrefix: 0 };
  return Object.assign(await harness({ now: time.now, sandbox: { data } }), time);
}

test('the answer counts a shared password once, and holds until a file shows the change', async () => {
  await using h = await exposing();
  const { id } = await h.audit('vault', staff(1, 1, 1, 2, 20, 21, 22, 23), { series: 'Staff' });
  expect(answer(h)).toMatchObject({ title: '2 passwords are exposed, in 4 logins.', tone: 'danger' });
  h.engine.queries.decideMany({ id, on: { view: {} }, decision: DONE });
  expect(answer(h).title).toBe('2 passwords are exposed, in 4 logins.');
  expect(h.engine.queries.seriesSummary({ id }).problems.exposed).toEqual({ all: 4, open: 0 });

  await h.audit('vault', staff(null, null, null, null, 20), { series: 'Staff', whole: false });
  expect(answer(h).title).toBe('2 passwords are exposed, in 4 logins.');
  await h.audit('vault', staff(30, 30, 31, 32, 20, 21, 22, 23), { series: 'Staff' });
  expect(answer(h)).toMatchObject({ title: '2 logins need attention.', tone: 'warning' });
  await h.audit('vault', staff(30, 33, 31, 32, 20, 21, 22, 23), { series: 'Staff' });
  expect(answer(h)).toMatchObject({ title: 'No match was found.', tone: 'good' });
});

test('what was not checked is never a good answer', async () => {
  await using h = await exposing();
  const { id } = await h.audit('vault', staff(20, 21), { offline: true });
  expect(answer(h)).toMatchObject({
    title: expect.stringMatching(/^2 passwords were not checked/),
    tone: 'warning',
  });
  expect(h.engine.queries.seriesSummary({ id })).toMatchObject({ notChecked: 2, since: null });
});

test('one card that two customers hold is one card in two rows', async () => {
  await using h = await exposing();
  await h.audit('cards', `id,pan\nA,${card(1)}\nB,${card(1)}\nC,${card(2)}`);
  expect(answer(h).title).toBe('1 card is exposed, in 2 rows.');
});

test('each change is counted once, is the rows of its filter, and is not told again', async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const first = await h.audit('vault', staff(1, 2, 3, 4, 20, 21, 22), { series: 'Staff' });
  queries.decideMany({ id: first.id, on: { view: {}, only: [1, 2] }, decision: DONE });
  h.addDays(30);
  const { id } = await h.audit('vault', staff(30, 2, null, 4, 5, 21, 22), { series: 'Staff' });
  const titles = (change: (typeof TASK_CHANGES)[number] | 'any') =>
    queries.tableRows({ id, change }).rows.map((line) => 'row' in line && line.row.title);
  expect(queries.seriesSummary({ id })).toMatchObject({
    since: first.startedAt,
    changes: { fixed: 1, unchanged: 1, new: 1, gone: 1 },
  });
  expect(TASK_CHANGES.map(titles)).toEqual([['Site 1'], ['Site 2'], ['Site 5'], ['Site 3']]);
  expect(titles('any')).toHaveLength(4);

  h.addDays(30);
  const last = await h.audit('vault', staff(30, 2, null, 4, 5, 21, 23), { series: 'Staff' });
  expect(queries.seriesSummary({ id: last.id }).changes).toEqual({ fixed: 0, unchanged: 0, new: 0, gone: 0 });
  expect(queries.seriesSummary({ id: last.id, since: first.id }).changes).toMatchObject({
    fixed: 1,
    gone: 1,
  });
});

test('each figure of the sample is the number of rows that its filter shows', async () => {
  await using h = await harness();
  const files = [{ path: resourcePath('samples', 'larkfield-vault.json') }];
  const { id } = await (await h.engine.open({ kind: 'vault', files }, h.access)).run({});
  const { queries, results } = h.engine;
  queries.decideMany({ id, on: { view: { folder: 'IT' } }, decision: DONE });
  const { problems, notChecked } = queries.seriesSummary({ id });
  for (const problem of PROBLEMS) {
    const [all, open] = [undefined, 'open' as const].map(
      (status) => queries.tableRows({ id, problem, status }).total,
    );
    expect(problems[problem], problem).toEqual({ all, open });
  }
  for (const problem of ['exposed', 'malware', 'site-breached', 'reused'] as const) {
    expect(problems[problem].all).toBeGreaterThan(0);
    expect(problems[problem].all).toBe(
      results.rows(id).filter(({ reasons }) => reasons.includes(problem)).length,
    );
  }
  expect(notChecked).toBe(queries.tableRows({ id, verdict: 'not-checked' }).total);
});

const ANN = 'ann@firm.example';
const ending = ({ engine: { queries } }: Harness, id = 'latest') =>
  endOfList(queries.audit({ id }), queries.seriesSummary({ id }), queries.progress({ id }));

test('a clean spot check does not clear what the whole file left unchecked', async () => {
  await using h = await exposing();
  await h.audit('vault', staff(20, 21, 22, 23, 24, 25), { series: 'Staff', offline: true });
  await h.audit('vault', staff(20), { series: 'Staff', whole: false });
  expect(answer(h)).toMatchObject({
    title: '6 items in the series’ other files were not checked, and may be exposed.',
    tone: 'warning',
  });
  expect(ending(h)).toMatchObject({ title: 'Nothing to do so far', tone: 'warning' });
});

test("a vault's exposed address is in the answer and at the end of the list, whatever a later audit saw", async () => {
  await using h = await harness({ sandbox: { data: { addresses: [ANN] } } });
  const mail = (seed: number) => vault([{ title: 'Mail', username: ANN, password: strong(seed) }]);
  await h.audit('vault', mail(20), { series: 'Staff' });
  expect(ending(h)).toMatchObject({ title: 'No login has a task', tone: 'warning' });
  const { id } = await h.audit('vault', mail(21), { series: 'Staff', skip: ['emails'] });
  expect(answer(h)).toMatchObject({ title: '1 address is exposed.', tone: 'danger' });
  expect(h.engine.queries.tableRows({ id, kind: 'email', problem: 'exposed' }).rows).toHaveLength(1);
});

test('addresses that were left out qualify the answer about the passwords, and are no next step', async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const audit = (...seeds: number[]) =>
    h.audit(
      'vault',
      vault(seeds.map((seed, at) => ({ title: `Site ${at}`, username: ANN, password: strong(seed) }))),
      { series: 'Home', skip: ['emails'] },
    );
  const caveat = expect.stringContaining('1 address was not checked, and may be exposed.');
  const steps = () => queries.overview({}).next.map(({ text }) => text);
  const { id } = await audit(20, 20);
  expect(answer(h)).toEqual({ title: '2 logins need attention.', caveat, tone: 'warning' });
  queries.decideMany({ id, on: { view: {} }, decision: DONE });
  expect(steps()).toEqual(['Check “Home” again, to confirm 2 tasks marked done.']);

  await audit(21, 22);
  expect(answer(h)).toEqual({ title: 'No match was found for 2 passwords.', caveat, tone: 'good' });
  expect(ending(h)).toEqual({ title: 'You have finished the list', caveat, tone: 'good' });
  expect(steps()).toEqual([]);
});

test('no match within a range of dates names the range', async () => {
  await using h = await exposing();
  await h.audit('emails', ANN, { range: { since: '2026-01-01' } });
  expect(answer(h).caveat).toContain('only in exposures from 1 Jan 2026');
});

test('an audit that stopped part-way through its file leaves the series incomplete', async () => {
  await using h = await exposing();
  const first = await h.audit('cards', card(2), { series: 'Shop' });
  const stop = new AbortController();
  const cards = Array.from({ length: 3 }, (_, at) => card(at + 2)).join('\n');
  const { id, extent } = await h.audit('cards', cards, {
    series: 'Shop',
    signal: stop.signal,
    onProgress: ({ auditId }: Progress) => auditId && stop.abort(),
  });
  expect(extent).toBeNull();
  expect(answer(h, id)).toMatchObject({ title: 'The file was not read to its end.', tone: 'warning' });
  const overview = h.engine.queries.overview({});
  expect(describeOverview(overview).answer).toBe('An audit is incomplete.');
  expect(overview).toMatchObject({ series: [{ latest: first.id }], next: [{ auditId: id }] });
});
