import { expect, test } from 'vitest';
import { describeTally } from '../../shared/tasks.ts';
import { resourcePath } from '../resources.ts';
import { clock, harness, type Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';

const DONE = { kind: 'done', owner: '', reason: '', until: null } as const;
const ACCEPTED = { kind: 'accepted', owner: 'IT', reason: 'Retired soon', until: '2099-01-01' } as const;
const TITLES = ['Bank', 'Mail', 'Wiki', 'Shop'];
const staff = (...seeds: number[]) =>
  vault(
    seeds.map((seed, at) => ({ title: TITLES[at]!, password: strong(seed), folder: at < 2 ? 'A' : 'B' })),
  );
const cards = (...serials: number[]) =>
  `id,pan\n${serials.map((serial, at) => `cus_${at + 1},${card(serial)}`).join('\n')}`;
const statuses = (h: Harness, id = 'latest') =>
  h.engine.results.rows(id).map(({ title, status }) => `${title} ${status}`);

async function exposing() {
  const time = clock();
  const data = { passwords: [1, 2, 3, 4].map(strong), cards: [1, 2, 3].map((serial) => card(serial)) };
  return Object.assign(await harness({ now: time.now, sandbox: { data } }), time);
}

test('what is done leaves every open count, and only the next export confirms it or brings it back', async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const { id } = await h.audit('vault', staff(1, 2, 3, 4), { series: 'Staff', keep: true });
  queries.decideMany({ id, on: { view: {}, only: [2, 3, 4] }, decision: DONE });
  expect(queries.progress({ id })).toMatchObject({ open: 1, done: 3, priorities: { urgent: 1, low: 0 } });
  expect(queries.seriesOverviews({})[0]!.open).toEqual({ urgent: 1, high: 0, medium: 0, low: 0 });
  expect(queries.folders({ id }).map(({ toFix }) => toFix)).toEqual([1, 0]);

  await h.engine.recheck(id, h.access);
  expect(statuses(h)).toEqual(['Bank open', 'Mail done', 'Wiki done', 'Shop done']);

  await h.audit('vault', staff(1, 9, 3, 2), { series: 'Staff' });
  expect(statuses(h)).toEqual(['Wiki unchanged', 'Bank open', 'Shop open', 'Mail fixed']);
  expect(h.engine.results.rows('latest')[0]).toMatchObject({ rank: 1, entry: { title: 'Wiki' } });
  expect(queries.progress({ id: 'latest' })).toMatchObject({ open: 3, unchanged: 1, fixed: 1 });
});

test('an export that was read before the decision does not put it to the test', async () => {
  await using h = await exposing();
  const { id } = await h.audit('vault', staff(1), { series: 'Staff' });
  await h.audit('vault', staff(1), { series: 'Staff' });
  h.engine.queries.decideMany({ id, on: { items: [1] }, decision: DONE });
  expect(statuses(h)).toEqual(['Bank done']);
});

test('all that match are decided at once, and undo puts back what each had', async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const { id } = await h.audit('cards', cards(1, 2, 3, 50), { series: 'Billing' });
  queries.decideMany({ id, on: { items: [1] }, decision: ACCEPTED });
  const all = queries.decideMany({ id, on: { view: {} }, decision: DONE });
  expect(all.count).toBe(2);
  expect(statuses(h)).toEqual(['cus_2 done', 'cus_3 done', 'cus_1 decided']);
  const reopened = queries.decideMany({ id, on: { view: {}, except: [3] }, decision: null });
  expect(statuses(h)).toEqual(['cus_1 open', 'cus_2 open', 'cus_3 done']);
  queries.undoDecisions(reopened);
  queries.decideMany({ id, on: { items: [3] }, decision: ACCEPTED });
  expect(queries.undoDecisions(all)).toBe(1);
  expect(statuses(h)).toEqual(['cus_2 open', 'cus_1 decided', 'cus_3 decided']);

  expect(() => queries.decideMany({ id, on: { items: [2, 4] }, decision: DONE })).toThrow(/row 4/);
  expect(queries.progress({ id }).open).toBe(1);
  queries.decideMany({ id, on: { items: [2] }, decision: DONE });
  await h.audit('cards', cards(1, 60, 3, 50), { series: 'Billing' });
  expect(statuses(h)).toEqual(['cus_1 decided', 'cus_3 decided', 'cus_2 fixed']);
});

test("a card file's own task is never counted as a customer who was contacted", async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const content = `id,pan,cvv\ncus_1,${card(1)},123\ncus_2,${card(2)},456`;
  const { id } = await h.audit('cards', content);
  const tally = () => describeTally(queries.progress({ id: 'latest' }), 'cards');
  queries.decideMany({ id, on: { items: [1] }, decision: DONE });
  expect(tally()).toBe('2 open, 1 contacted');
  const tasks = queries.tasks({}).flatMap((task) => (task.subject === 'file' ? task.id : []));
  queries.decideMany({ id, on: { items: [], tasks }, decision: DONE });
  expect(tally()).toBe('1 open, 2 done');
  await h.audit('cards', `${content}\ncus_3,${card(50)},789`);
  expect(tally()).toBe('3 open (2 marked done, but unchanged)');
});

test('progress is counted for each owner', async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const { id } = await h.audit('vault', staff(1, 2, 3, 4));
  queries.setMarks({ id, target: { folder: 'A' }, marks: { owner: 'Ada' } });
  queries.decideMany({ id, on: { view: { owner: 'Ada', search: 'mail' } }, decision: DONE });
  h.addDays(2);
  expect(queries.progress({ id }).owners).toMatchObject([
    { owner: 'Ada', open: 1, overdue: 1, done: 1 },
    { owner: null, open: 2, overdue: 2, done: 0 },
  ]);
});

test('every view of a card list pages through each row once', async () => {
  await using h = await exposing();
  const { id } = await h.audit('cards', cards(50, 1, 51, 2, 3, 52));
  for (const sort of ['rank', 'row', 'label', 'due'] as const) {
    for (const limit of [1, 2, 3, 100]) {
      const numbers = [];
      for (let after; after !== null;) {
        const page = h.engine.queries.tableRows({ id, sort, limit, after });
        numbers.push(...page.rows.map((line) => 'row' in line && line.row.number));
        after = page.next;
      }
      expect(numbers).toEqual(['rank', 'due'].includes(sort) ? [2, 4, 5, 1, 3, 6] : [1, 2, 3, 4, 5, 6]);
    }
  }
});

test('a group is named for its entries, counts what is open, and collapses', async () => {
  await using h = await exposing();
  const { id } = await h.audit('vault', staff(1, 1, 1, 9));
  h.engine.queries.decideMany({ id, on: { items: [1] }, decision: DONE });
  const view = { id, groupBy: 'password' } as const;
  expect(h.engine.queries.tableRows({ ...view, collapsed: ['1'] }).rows).toMatchObject([
    { group: { name: 'The password of Bank, Mail and 1 other', open: 2, numbers: [2, 3, 1] } },
    { group: { name: 'Passwords that are not shared', open: 0 } },
    { row: { title: 'Shop' } },
  ]);
});

test('logins that share an exposed password are one group, and the others keep their places', async () => {
  await using h = await exposing();
  const entries = [2, 1, 9, 9, 1, 1].map((seed, at) => ({ title: `Site ${at + 1}`, password: strong(seed) }));
  const { id } = await h.audit('vault', vault(entries));
  const lines = (view: object) => {
    const shown = [];
    for (let after; after !== null;) {
      const page = h.engine.queries.tableRows({ id, groupBy: 'exposed-password', limit: 2, after, ...view });
      for (const line of page.rows)
        shown.push(
          'row' in line
            ? `${line.isInGroup ? '- ' : ''}${line.row.title}`
            : `${line.group.name}: ${line.group.open}`,
        );
      after = page.next;
    }
    return shown.join('; ');
  };
  expect(lines({})).toBe(
    'One exposed password, in 3 logins: 3; - Site 2; - Site 5; - Site 6; Site 1; Site 3; Site 4',
  );
  h.engine.queries.decideMany({ id, on: { view: {}, only: [5, 6] }, decision: DONE });
  expect(lines({ collapsed: ['2'] })).toBe('One exposed password, in 3 logins: 1; Site 1; Site 3; Site 4');
  expect(lines({ status: 'open' })).toBe('Site 2; Site 1; Site 3; Site 4');
});

test('a due date runs from the first sighting in the series, and only what the last audit lacked is new', async () => {
  await using h = await exposing();
  await h.audit('vault', staff(1, 8, 9), { series: 'Staff' });
  h.addDays(30);
  const { id } = await h.audit('vault', staff(1, 2, 9), { series: 'Staff' });
  expect(h.engine.results.rows(id)).toMatchObject([
    { title: 'Bank', due: '2026-03-02', overdue: true, isNew: false },
    { title: 'Mail', due: '2026-04-01', overdue: false, isNew: true },
    { title: 'Wiki', status: null, due: null },
  ]);
  expect(h.engine.queries.tableRows({ id, change: 'new' }).rows).toMatchObject([{ row: { title: 'Mail' } }]);
});

test('"all" leaves out expired cards that have no match, unless they are asked for', async () => {
  await using h = await exposing();
  const { id } = await h.audit('cards', `id,pan,expiry\nA,${card(1)},12/2099\nB,${card(50)},01/2020`);
  const decideOn = (view: object) => h.engine.queries.decideMany({ id, on: { view }, decision: DONE }).count;
  expect([decideOn({}), decideOn({}), decideOn({ finding: 'expired' })]).toEqual([1, 0, 1]);
});

test('every entry of the sample can be marked done, even one listed only for its site or address', async () => {
  await using h = await harness();
  const files = [{ path: resourcePath('samples', 'larkfield-vault.json') }];
  const { id } = await (await h.engine.open({ kind: 'vault', files }, h.access)).run({});
  const { queries, results } = h.engine;
  const open = results.rows(id).filter(({ status }) => status === 'open');
  expect(open.some(({ verdict, findings }) => verdict === 'not-found' && findings.length === 0)).toBe(true);
  expect(queries.decideMany({ id, on: { view: {} }, decision: DONE }).count).toBe(open.length);
  expect(queries.progress({ id })).toMatchObject({ open: 0, done: open.length });
});

test('the next export confirms a password that was recorded as fixed by hand', async () => {
  await using h = await harness({ sandbox: { data: { passwords: [strong(1)] } } });
  const bank = (seed: number) => h.audit('vault', vault([{ title: 'Bank', password: strong(seed) }]));
  h.engine.queries.decideMany({
    id: (await bank(1)).id,
    on: { items: [1] },
    decision: { ...DONE, kind: 'fixed' },
  });
  expect(h.engine.results.rows((await bank(2)).id)).toMatchObject([{ status: 'fixed' }]);
});
