import { expect, test } from 'vitest';
import { addDays } from '../../src/shared/days.ts';
import { card, logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench, type Workbench } from './support/workbench.ts';

const SERVICE = { data: { passwords: [strong(8), { password: strong(9), revealedInExposure: false }] } };

async function statuses(w: Workbench, ...args: string[]) {
  const { tasks } = (await w.json(['tasks', ...args])).value;
  return Object.fromEntries(tasks.map(({ label, status }) => [label, status]));
}

test('tasks lists what is open, most urgent first, and a task is followed until it is fixed or gone', async () => {
  const w = await workbench(SERVICE);
  expect((await w.json(['tasks'])).value).toEqual({ tasks: [] });
  const entries = logins(10).with(0, { title: 'Site 1', password: strong(0), url: 'http://plain.example' });
  const audit = (await w.json(['vault', w.file('q1.json', vault(entries)), '--series', 'Staff'])).value;
  const today = audit.startedAt.slice(0, 10);
  const listed = await w.json(['tasks']);
  expect(listed).toMatchObject({ status: 0, stderr: '' });
  expect(listed.value.tasks).toMatchObject([
    {
      id: audit.fixList[0].task,
      series: 'Staff',
      kind: 'vault',
      label: 'Site 9',
      status: 'open',
      priority: 'urgent',
      firstSeen: today,
      due: addDays(today, 1),
      reasons: ['exposed'],
      history: [{ at: expect.stringContaining(today), event: 'opened' }],
    },
    { label: 'Site 10' },
    { label: 'Site 1', reasons: ['insecure-url'] },
  ]);

  const next = entries.with(8, { title: 'Site 9', password: strong('new') }).slice(0, 9);
  const { fixList } = (await w.json(['vault', w.file('q2.json', vault(next))])).value;
  expect(fixList.map(({ label, status }) => [label, status])).toEqual([
    ['Site 1', 'open'],
    ['Site 9', 'fixed'],
  ]);
  expect(await statuses(w)).toEqual({ 'Site 1': 'open' });
  expect(await statuses(w, '--status', 'all')).toEqual({
    'Site 1': 'open',
    'Site 9': 'fixed',
    'Site 10': 'gone',
  });
  expect(await statuses(w, '--series', 'Staff', '--status', 'gone')).toEqual({ 'Site 10': 'gone' });
  expect((await w.json(['tasks', '--series', 'Staf'])).value.error.code).toBe('series-not-found');
  expect((await w.json(['tasks', '--status', 'closed'])).value.error.code).toBe('usage');
});

test('an empty list of tasks says when a series was not checked', async () => {
  const w = await workbench(SERVICE);
  await w.run(['vault', w.file('staff.json', vault(logins(10))), '--offline']);
  expect(await w.json(['tasks'])).toMatchObject({
    value: { tasks: [] },
    stderr: expect.stringContaining('Not all of “staff” was checked'),
  });
});

test('a clean spot check exits 0 and shows what is still open, unless it is said to be whole', async () => {
  const w = await workbench(SERVICE);
  await w.run(['vault', w.file('all.json', vault(logins(10)))]);
  const path = w.file('two.json', vault(logins(2)));
  const takenAs = async (...args: string[]) =>
    /Taken as +(.*?)[,.]/.exec((await w.run(['vault', path, '--dry-run', ...args])).stdout)?.[1];
  expect([await takenAs(), await takenAs('--whole')]).toEqual(['A spot check', 'All of its series']);
  expect((await w.json(['vault', path, '--whole', '--partial'])).value.error.code).toBe('usage');

  const spot = await w.json(['vault', path]);
  expect(spot).toMatchObject({ status: 0, value: { extent: 'partial' } });
  expect(spot.value.fixList).toMatchObject([
    { label: 'Site 9', row: null, items: [], status: 'open', reasons: ['exposed'] },
    { label: 'Site 10', row: null, items: [], status: 'open', reasons: ['dictionary'] },
  ]);
  const text = unwrapped((await w.run(['show', 'latest'])).stdout);
  expect(text).toMatch(/Site 9 \(task \w+, not in this file\): Exposed.*its series has 2 open tasks/);
  expect(text).toContain('spot check');
  expect(text).not.toContain('Nothing to act on');

  expect((await w.json(['vault', path, '--whole'])).value).toMatchObject({ extent: 'whole', fixList: [] });
  expect(await statuses(w, '--status', 'all')).toEqual({ 'Site 9': 'gone', 'Site 10': 'gone' });
});

test('--partial keeps open what a nearly whole file lacks', async () => {
  const w = await workbench(SERVICE);
  await w.run(['vault', w.file('all.json', vault(logins(10)))]);
  await w.run(['vault', w.file('nine.json', vault(logins(9))), '--partial']);
  expect(await statuses(w)).toEqual({ 'Site 9': 'open', 'Site 10': 'open' });
});

test('an older file undoes no fix, unless it is said to be whole', async () => {
  const w = await workbench(SERVICE);
  const older = w.file('q1.json', vault(logins(9)));
  await w.run(['vault', older]);
  await w.run([
    'vault',
    w.file('q2.json', vault(logins(9).with(8, { title: 'Site 9', password: strong('new') }))),
  ]);
  const again = await w.run(['vault', older]);
  expect([again.status, unwrapped(again.stdout)]).toEqual([
    1,
    expect.stringMatching(/audited before.*--whole/),
  ]);
  expect(await statuses(w, '--status', 'all')).toEqual({ 'Site 9': 'fixed' });

  await w.run(['vault', older, '--whole']);
  const [task] = (await w.json(['tasks'])).value.tasks;
  expect(task.history.map(({ event }) => event)).toEqual(['opened', 'fixed', 'reopened']);
});

test('the terminal, the overview and the search say what is new and overdue', async () => {
  // An exposure with no date is urgent whenever the test runs.
  const exposed = (serial: number) => [{ cardNumber: card(serial), exposureIds: ['undated'] }];
  const w = await workbench({
    data: { cards: exposed(1), exposures: [{ id: 'undated', date: null, dateAdded: null }] },
  });
  const path = w.file('c.csv', `id,card_number\ncus_1,${card(1)}\ncus_2,${card(2)}\n`);
  await w.run(['cards', path]);
  w.sandbox.addData({ cards: exposed(2) });
  const env = w.daysAhead(5);
  const { stdout } = await w.run(['cards', path], { env });
  expect(stdout).toMatch(/cus_1 .*Fix now, overdue/);
  expect(stdout).toMatch(/cus_2 .*Fix now, new/);
  expect(unwrapped(stdout)).toContain('2 open (1 overdue). New since the audit before: 1.');
  expect((await w.json(['overview'], { env })).value.series).toMatchObject([{ overdue: 1 }]);
  expect((await w.run(['overview'], { env })).stdout).toMatch(/Overdue.*\n +c +2 +0 +1 /);
  expect((await w.run(['search', 'cus_1'], { env })).stdout).toMatch(/cus_1 +Exposed +Fix now/);
});

test('a card file that stores security codes has a task of its own, until a file comes without them', async () => {
  const w = await workbench();
  const stored = await w.run(['cards', w.file('c.csv', `id,card_number,cvv\ncus_1,${card(1)},737\n`)]);
  const [task] = (await w.json(['tasks'])).value.tasks;
  expect(task).toMatchObject({ subject: 'file', status: 'open', reasons: ['sensitive-data'] });
  expect(stored.status).toBe(1);
  for (const text of [`task ${task.id}`, task.actions[0]]) expect(unwrapped(stored.stdout)).toContain(text);
  expect((await w.json(['decide', 'latest', 'done', '--task', task.id])).value.open).toBe(0);

  await w.run(['cards', w.file('c.csv', `id,card_number\ncus_1,${card(1)}\n`)]);
  expect(Object.values(await statuses(w, '--status', 'all'))).toEqual(['fixed']);
});

test('a series is named by --series and "series" alone', async () => {
  const w = await workbench();
  const path = w.file('v.json', vault(logins(1)));
  expect((await w.json(['vault', path, '--source', 'Staff'])).value.error.code).toBe('usage');
  for (const args of [
    ['vault', path, '--series', 'Staff'],
    ['vault', path, '--dry-run'],
    ['trend', 'latest'],
  ]) {
    const { value } = await w.json(args);
    expect([value.series, 'source' in value]).toEqual(['Staff', false]);
  }
});

test('--due-days takes four rising numbers', async () => {
  const w = await workbench();
  for (const days of ['1,7,30', '7,1,30,90'])
    expect((await w.run(['settings', '--due-days', days])).status).toBe(2);
  const { value } = await w.json(['settings', '--due-days', '0, 14, 14, 60']);
  expect(value.dueDays).toEqual({ urgent: 0, high: 14, medium: 14, low: 60 });
});
