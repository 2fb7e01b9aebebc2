import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { card, logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { ROOT, unwrapped, workbench } from './support/workbench.ts';

test('marks and decisions carry to the next audit, and change no verdict or exit status', async () => {
  const w = await workbench({ data: { passwords: [strong(0), strong(1)] } });
  const [first, second] = logins(2);
  const path = w.file(
    'v.json',
    vault([
      { ...first, username: 'ada@firm.example' },
      { ...second, folder: 'Finance' },
    ]),
  );
  await w.run(['vault', path]);
  expect((await w.run(['mark', 'latest', '--folder', 'Financ', '--critical'])).status).toBe(2);
  expect(
    (await w.json(['mark', 'latest', '--folder', 'Finance', '--owner', 'Accounts', '--critical'])).value
      .marks,
  ).toEqual({
    owner: 'Accounts',
    critical: true,
    inScope: null,
  });
  const risk = ['--owner', 'IT', '--reason', 'To be retired', '--until', '2999-01-01'];
  expect((await w.json(['decide', 'latest', 'accepted', '--row', '1', ...risk])).value.item.label).toBe(
    'Site 1',
  );

  const { status, stdout } = await w.run(['vault', path]);
  expect(status).toBe(1);
  expect(unwrapped(stdout)).toMatch(
    /1\. Site 2 \(row 2\): Exposed .*owned by Accounts, critical.* 2\. Site 1 .*Accepted risk/,
  );
  expect((await w.run(['mark', 'latest'])).stdout).toMatch(/Finance +1 +1 +owned by Accounts, critical/);
  expect((await w.json(['mark', 'latest', '--row', '2', '--no-critical', '--out-of-scope'])).status).toBe(0);
  expect((await w.json(['show', 'latest', '--row', '2'])).value.entry).toMatchObject({
    owner: 'Accounts',
    critical: false,
    inScope: false,
  });
  expect((await w.json(['decide', 'latest', 'withdraw', '--label', 'site 1'])).value.item).not.toHaveProperty(
    'decision',
  );

  expect((await w.run(['decide', 'latest', 'done', '--row', '1', '--row', '99'])).stderr).toContain(
    '--row 99',
  );
  const shown = (await w.json(['show', 'latest'])).value;
  expect(shown.items.filter(({ decision }) => decision)).toEqual([]);
  const tomorrow = new Date(Date.parse(shown.fixList[0].firstSeen) + 86_400_000).toISOString().slice(0, 10);
  expect(shown.fixList).toMatchObject([
    {
      row: 1,
      label: 'Site 1',
      items: [1],
      status: 'open',
      priority: 'urgent',
      due: tomorrow,
      overdue: false,
    },
    { row: 2, owners: ['Accounts'], status: 'open' },
  ]);
  expect((await w.json(['decide', 'latest', 'done', '--row', '1', '--row', '2'])).value).toMatchObject({
    items: [{ label: 'Site 1' }, { label: 'Site 2' }],
    open: 0,
  });
  expect((await w.json(['show', 'latest', '--row', '2'])).value.fixList).toMatchObject([
    { row: 2, status: 'done', due: null },
  ]);
  expect(unwrapped((await w.run(['vault', path])).stdout)).toMatch(/Marked done, but unchanged: 2 entries/);
});

test('the examples of "decide" work on the samples', async () => {
  const w = await workbench();
  const help = (await w.run(['decide', '--help'])).stdout.replaceAll('\\\n', '');
  const examples = [...help.matchAll(/^ +exposure-audit (decide .*)$/gm)].map(([, line]) =>
    line!.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', '')),
  );
  expect(examples).toHaveLength(6);
  writeFileSync(join(w.cwd, 'contacted.csv'), 'CUS-10511');
  const sample = (name: string) => join(ROOT, 'resources', 'samples', name);
  const { id: vaultId, fixList } = (await w.json(['vault', sample('larkfield-vault.json')])).value;
  const cardsId = (await w.json(['cards', sample('larkfield-cards.csv')])).value.id;
  for (const args of examples) {
    const id = args.includes('--label') || args.includes('--from') ? cardsId : vaultId;
    const own = args.includes('--task') ? args.with(-1, fixList[0].task) : args;
    expect(await w.run(own.with(1, id))).toMatchObject({ status: 0 });
  }
});

test('a task that a spot check does not hold is decided by its label or its ID', async () => {
  const w = await workbench({ data: { passwords: [strong(8), strong(9)] } });
  await w.run(['vault', w.file('all.json', vault(logins(10)))]);
  const { fixList } = (await w.json(['vault', w.file('one.json', vault(logins(1)))])).value;
  const task = fixList.find(({ label }) => label === 'Site 10').task;
  const decide = (...args: string[]) => w.json(['decide', 'latest', ...args]);

  expect((await decide('done', '--label', 'site 9', '--task', 'tzzz')).value.error.code).toBe(
    'task-not-found',
  );
  expect((await decide('done', '--label', 'Site 5')).value.error.code).toBe('item-not-found');
  expect((await decide('done', '--label', 'site 9')).value).toMatchObject({
    items: [],
    tasks: [{ label: 'Site 9', row: null, status: 'done' }],
    open: 1,
  });
  expect((await decide('false-match', '--task', task)).value).toMatchObject({
    tasks: [{ label: 'Site 10', status: 'decided', priority: 'none' }],
    open: 0,
  });
  expect((await decide('withdraw', '--task', task)).value.open).toBe(1);
});

test('a false match has no priority in the JSON, as in the CSV', async () => {
  const w = await workbench({ data: { cards: [card(1), card(2)] } });
  await w.run(['cards', w.file('c.csv', `id,card_number\nc1,${card(1)}\nc2,${card(2)}\n`)]);
  await w.run(['decide', 'latest', 'false-match', '--label', 'c1']);
  const { items, fixList } = (await w.json(['show', 'latest'])).value;
  expect(items.map(({ priority }) => priority)).toEqual(['none', expect.not.stringMatching('none')]);
  expect(fixList).toMatchObject([
    { label: 'c2', priority: items[1].priority },
    { label: 'c1', priority: 'none', status: 'decided', due: null },
  ]);
});

test('--from records what a list names, and lists the other lines', async () => {
  const w = await workbench({ data: { cards: [card(1), card(2)], otherCardsPerPrefix: 0 } });
  await w.run(['cards', w.file('shop.csv', `customer_id,pan\ncus_1,${card(1)}\ncus_2,${card(2)}`)]);
  const first = await w.run(['decide', 'latest', 'done', '--from', '-'], { input: ' CUS_1\ncus_9\n' });
  expect(first.status).toBe(1);
  expect(first.stdout).toMatch(/1 row marked “contacted”.*1 open, 1 contacted.*2 +cus_9 +Matches nothing/s);
  await w.run(['report', 'latest', '--format', 'actions', '--out', 'actions.csv']);
  expect(await w.json(['decide', 'latest', 'done', '--from', 'actions.csv'])).toMatchObject({
    status: 0,
    value: { recorded: 1, open: 0, unmatched: [], tasks: [{ status: 'done' }, { status: 'done' }] },
  });
  const withdrawn = await w.json(['decide', 'latest', 'withdraw', '--from', '-'], { input: 'cus_2' });
  expect(withdrawn.value).toMatchObject({ recorded: 1, open: 1, item: { label: 'cus_2' } });
});
