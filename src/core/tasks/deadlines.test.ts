import { expect, test } from 'vitest';
import { addDays } from '../../shared/days.ts';
import { reportHtml } from '../report/index.ts';
import { clock, harness } from '../testing/harness.ts';
import { card } from '../testing/inputs.ts';

/** Each has one card, and is so many days old on the first day. */
const EXPOSURES = [
  { id: 'fresh-malware', category: 'Malware', age: 7 },
  { id: 'fresh-dump', age: 30 },
  { id: 'old-malware', category: 'Malware', age: 700 },
  { id: 'last-year', age: 400 },
  { id: 'ancient', age: 2500 },
];
const FILE = ['id,pan', ...EXPOSURES.map(({ id }, n) => `${id},${card(n)}`)].join('\n');

async function shop() {
  const time = clock('2026-03-01T12:00:00Z');
  const data = {
    cards: EXPOSURES.map(({ id }, n) => ({ cardNumber: card(n), exposureIds: [id] })),
    exposures: EXPOSURES.map(({ age, ...one }) => ({
      ...one,
      title: one.id,
      date: `${addDays('2026-03-01', -age)}T00:00:00.000Z`,
    })),
  };
  const h = await harness({ now: time.now, sandbox: { data } });
  const setDays = (urgent: number, high: number, medium: number, low: number) =>
    h.engine.queries.saveSettings({ dueDays: { urgent, high, medium, low } });
  const dueIn = (id: string) => [...new Set(h.engine.results.rows(id).map(({ due }) => due?.slice(5)))];
  return Object.assign(h, { time, setDays, dueIn });
}

test('age and harm spread the cards, and only a recent one is not to be charged', async () => {
  await using h = await shop();
  await h.audit('cards', FILE);
  const tasks = h.engine.queries.tasks({});
  expect(
    tasks.map(({ label, priority, actions }) => [label, priority, actions[0]?.startsWith('Stop')]),
  ).toEqual([
    ['fresh-malware', 'urgent', true],
    ['fresh-dump', 'urgent', true],
    ['old-malware', 'high', false],
    ['last-year', 'high', false],
    ['ancient', 'medium', false],
  ]);
});

test('new deadlines move what is not yet overdue, and leave earlier audits and their reports alone', async () => {
  await using h = await shop();
  h.setDays(9, 9, 9, 9);
  h.setDays(2, 10, 40, 100);
  const first = await h.audit('cards', FILE);
  expect(h.dueIn(first.id)).toEqual(['03-03', '03-11', '04-10']);
  h.time.addDays(4);
  const second = await h.audit('cards', FILE);
  h.time.addDays(1);
  // A slip that is put right at once leaves no trace.
  h.setDays(0, 0, 0, 0);
  expect(h.dueIn(second.id)).toEqual(['03-03', '03-06']);
  h.setDays(14, 20, 25, 60);
  const redated = ['03-03', '03-21', '03-26'];
  expect(h.dueIn(second.id)).toEqual(redated);

  h.time.addDays(10);
  const third = await h.audit('cards', FILE);
  expect(h.dueIn(third.id)).toEqual(redated);
  expect(h.engine.queries.progress({ id: third.id }).overdue).toBe(2);
  expect(h.dueIn(first.id)).toEqual(['03-03', '03-11', '04-10']);
  const old = /2 days for “Fix now”, 10 days .* as set on 1 Mar 2026\./;
  const change = 'On 6 Mar 2026 that became 14 days for “Fix now”';
  const [early, late] = await Promise.all([first, third].map(({ id }) => reportHtml(h.engine, { id })));
  for (const report of [early, late]) expect(report).toMatch(old);
  expect([early?.includes(change), late?.includes(change)]).toEqual([false, true]);
  expect(h.engine.results.deadlinesBetween('2026-01-01', '2026-03-05')).not.toContain(change);
  expect(h.engine.results.deadlinesBetween('2026-03-07', '2026-03-31')).toMatch(/: 14 days .* 6 Mar 2026\.$/);

  h.engine.queries.deleteAudit({ id: second.id });
  expect(h.dueIn(third.id)).toEqual(redated);
  expect(h.engine.queries.tasks({}).map(({ history }) => history.length)).toEqual([1, 1, 1, 1, 1]);
  expect([...h.engine.results.activity()].map(({ detail }) => detail)).toContain(
    'Days to fix: from 0, 0, 0, 0 to 14, 20, 25, 60.',
  );
});
