import { expect, test } from 'vitest';
import { dayOf } from '../../shared/days.ts';
import { clock, harness } from '../testing/harness.ts';
import { card, logins, strong, vault } from '../testing/inputs.ts';
import { overdueIn } from './period.ts';

const SERIES = { series: 'Staff', keep: true };
const ACCEPTED = { kind: 'accepted', owner: 'IT', reason: 'Retiring', until: '2026-12-31' } as const;

/** It starts on 1 April. The first two of `logins`, and one card, are exposed. */
async function workspace() {
  const time = clock('2026-04-01T12:00:00Z');
  const data = { passwords: [strong(0), strong(1)], cards: [card(1)] };
  const h = await harness({ now: time.now, sandbox: { data } });
  return Object.assign(h, {
    goTo: (day: string) => time.addDays((Date.parse(`${day}T12:00:00Z`) - time.now().getTime()) / 86_400_000),
    period(since = '2026-01-01', until = dayOf(time.now())) {
      const [series] = h.engine.results.period({ since, until }, until);
      return { ...series!, overdue: overdueIn(series!.tasks) };
    },
    interval: (days: number) => h.engine.queries.setInterval({ kind: 'vault', name: 'Staff', days }),
  });
}

const dueDays = ({ gaps }: { gaps: { due: string[] }[] }) => gaps.flatMap(({ due }) => due);

test('a task is fixed, reopened or left unknown, and each month starts where the last one ended', async () => {
  await using h = await workspace();
  const audit = (day: string, passwords: (string | number)[], choices = {}) => {
    h.goTo(day);
    const entries = passwords.map((seed, index) => ({ title: `Site ${index + 1}`, password: strong(seed) }));
    return h.audit('vault', vault(entries), { ...SERIES, ...choices });
  };
  await audit('2026-04-01', [0, 1]);
  await audit('2026-05-01', ['new', 1]);
  await audit('2026-06-01', [0, 'unasked'], { offline: true });
  await audit('2026-07-01', [0, 'unasked']);
  const none = { atStart: 0, opened: 0, fixed: 0, gone: 0, unknown: 0, atEnd: 0 };
  expect(
    ['04', '05', '06', '07'].map((month) => h.period(`2026-${month}-01`, `2026-${month}-28`).flow),
  ).toEqual([
    { ...none, opened: 2, atEnd: 2 },
    { ...none, atStart: 2, fixed: 1, atEnd: 1 },
    { ...none, atStart: 1, opened: 1, unknown: 1, atEnd: 1 },
    { ...none, atStart: 2, fixed: 1, atEnd: 1 },
  ]);
  expect(h.period().flow).toEqual({ ...none, opened: 3, fixed: 2, atEnd: 1 });
  expect(h.period().daysToFix.toSorted((a, b) => a - b)).toEqual([30, 91]);
  // The password that came back is one password, and its task is two.
  expect(
    h
      .period()
      .exposed.map(({ outcome }) => outcome)
      .sort(),
  ).toEqual(['atEnd', 'fixed']);
  expect(
    h
      .period('2026-06-01', '2026-06-28')
      .exposed.map(({ began, outcome }) => `${began} ${outcome}`)
      .sort(),
  ).toEqual(['atStart unknown', 'opened atEnd']);
  expect(h.period().tasks).toMatchObject([
    { title: 'Site 1', firstSeen: '2026-04-01', closed: { day: '2026-05-01' } },
    { title: 'Site 2', closed: { day: '2026-07-01' }, reasons: ['exposed', 'not-checked'] },
    { title: 'Site 1', firstSeen: '2026-06-01', closed: null },
  ]);
});

test('what is overdue is what the overview says, and a later decision hides nothing', async () => {
  await using h = await workspace();
  const { id } = await h.audit('cards', `id,pan,expiry\nA,${card(1)},01/20`);
  const overdue = () => [h.period().overdue.length, h.engine.queries.overview({}).series[0]!.overdue];
  // An expired card has 90 days.
  h.goTo('2026-06-30');
  expect(overdue()).toEqual([0, 0]);
  h.goTo('2026-07-10');
  expect(overdue()).toEqual([1, 1]);
  h.engine.queries.decideMany({ id, on: { items: [1] }, decision: ACCEPTED });
  expect(overdue()).toEqual([0, 0]);
  expect(h.period('2026-01-01', '2026-07-09')).toMatchObject({
    overdue: [{ title: 'A', due: '2026-06-30' }],
    accepted: [],
  });
  h.goTo('2027-01-01');
  expect(overdue()).toEqual([1, 1]);
  expect(h.period('2026-01-01', '2026-12-31').overdue).toEqual([]);
});

test("a vault's exposed card stays open and overdue after a re-check, which cannot look it up", async () => {
  await using h = await workspace();
  const visa = { id: 'c', type: 3, name: 'Visa', card: { number: card(1) } };
  const { id } = await h.audit('vault', vault([{ title: 'Bank', password: strong('bank') }], [visa]), SERIES);
  h.goTo('2026-05-01');
  const recheck = await h.engine.recheck(id, h.access);
  expect(h.period()).toMatchObject({
    latest: { id: recheck.id },
    flow: { opened: 1, gone: 0, unknown: 0, atEnd: 1 },
    overdue: [{ title: 'Visa', priority: 'urgent', due: '2026-04-02' }],
  });
});

test('a risk that was accepted on an item since fixed or gone is listed, in the periods that it touched', async () => {
  await using h = await workspace();
  const { id } = await h.audit('vault', vault(logins(3)), SERIES);
  for (const item of [1, 2]) h.engine.queries.decideMany({ id, on: { items: [item] }, decision: ACCEPTED });
  h.goTo('2026-05-01');
  await h.audit('vault', vault([{ title: 'Site 1', password: strong('new') }, logins(3)[2]!]), SERIES);
  h.goTo('2026-07-01');
  expect(h.period().accepted).toMatchObject([
    { title: 'Site 1', status: 'fixed', decision: { ended: 'closed' } },
    { title: 'Site 2', status: 'gone', place: { auditId: id, row: 2 } },
  ]);
  expect(h.period('2026-06-01').accepted).toEqual([]);
});

test('lengthening an interval erases none that was missed before', async () => {
  await using h = await workspace();
  await h.audit('vault', vault(logins(1)), SERIES);
  h.interval(30);
  h.goTo('2026-07-15');
  h.interval(365);
  h.goTo('2026-12-01');
  const closed = h.period('2026-04-01', '2026-06-30');
  expect([closed.intervalDays, dueDays(closed)]).toEqual([30, ['2026-05-01', '2026-05-31', '2026-06-30']]);
  expect(dueDays(h.period('2026-07-01'))).toEqual([]);
});

test("neither a re-check of April's export nor a spot check is July's audit", async () => {
  await using h = await workspace();
  const { id } = await h.audit('vault', vault(logins(10)), SERIES);
  h.interval(92);
  h.goTo('2026-07-01');
  await h.engine.recheck(id, h.access);
  await h.audit('vault', vault(logins(1)), SERIES);
  h.goTo('2026-07-20');
  expect(h.period().gaps).toEqual([{ last: '2026-04-01', due: ['2026-07-02'], next: null }]);
});

test('a re-check meets a weekly interval', async () => {
  await using h = await workspace();
  const { id } = await h.audit('vault', vault(logins(1)), SERIES);
  h.interval(7);
  h.goTo('2026-04-08');
  await h.engine.recheck(id, h.access);
  h.goTo('2026-04-16');
  expect(h.period().gaps).toEqual([{ last: '2026-04-08', due: ['2026-04-15'], next: null }]);
});
