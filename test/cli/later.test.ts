import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeCorpus } from '../../src/core/sources/corpus/testing/write-corpus.ts';
import { card, logins, strong, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { NO_ACCOUNT, NO_DATA_KEY, onLinux, ROOT, unwrapped, workbench } from './support/workbench.ts';

const ANSWERS = { 'Site 1': 'exposed', 'Site 2': 'not-found' };

test('an offline audit is finished without its file, under the same data key only', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const path = w.file('v.json', vault(logins(2)));
  const offline = await w.json(['vault', path, '--offline']);
  expect(offline).toMatchObject({ status: 3, value: { finishWith: 'sealed', exportAdvice: 'delete' } });
  expect(w.sandbox.requests).toEqual([]);
  rmSync(path);

  const env = { EXPOSURE_AUDIT_DATA_KEY: 'ab'.repeat(32) };
  expect(await w.run(['resume', 'latest'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/key/),
  });
  const { status, value } = await w.json(['resume', offline.value.id]);
  expect(status).toBe(1);
  expect(value).toMatchObject({ id: offline.value.id, status: 'complete' });
  expect(verdicts(value)).toEqual(ANSWERS);
});

test('cards are finished with the same file, and no other', async () => {
  const w = await workbench({ data: { cards: [card(1)] } });
  const path = w.file('c.csv', `id,card_number\nc1,${card(1)}\nc2,${card(2)}\n`);
  const { id } = (await w.json(['cards', path, '--offline'])).value;
  const bare = await w.json(['resume', id]);
  expect(bare).toMatchObject({ status: 2, value: { error: { code: 'file-needed' } } });
  expect(bare.value.error.remedy).toContain(`resume ${id} FILE`);
  expect(
    (await w.run(['resume', id, w.file('d.csv', `id,card_number\nc1,${card(3)}\nc2,${card(2)}\n`)])).status,
  ).toBe(2);
  expect(verdicts((await w.json(['resume', id, path])).value)).toEqual({ c1: 'exposed', c2: 'not-found' });
});

test.runIf(onLinux)('with no lasting key the cost is told, and the file finishes the audit', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const path = w.file('v.json', vault(logins(2)));
  const offline = await w.json(['vault', path, '--offline'], { env: NO_DATA_KEY });
  expect(unwrapped(offline.stderr)).toContain('held in memory only');
  expect(offline.value).toMatchObject({ finishWith: 'file', exportAdvice: 'keep-for-now' });
  expect(verdicts((await w.json(['resume', 'latest', path], { env: NO_DATA_KEY })).value)).toEqual(ANSWERS);
});

test('a local corpus completes an offline audit, from the flag or the settings', async () => {
  const w = await workbench();
  const corpus = w.file('corpus.txt', '');
  writeCorpus(corpus, { hashes: 20_000, passwords: [strong(0)] });
  const args = ['vault', w.file('v.json', vault(logins(2))), '--offline'];
  const flagged = await w.json([...args, '--corpus', corpus]);
  expect(flagged.status).toBe(1);
  expect(verdicts(flagged.value)).toEqual(ANSWERS);

  expect((await w.run(['settings', '--corpus', args[1]])).status).toBe(2);
  expect((await w.json(['settings', '--corpus', corpus])).value.corpusPath).toBe(corpus);
  expect(verdicts((await w.json(args)).value)).toEqual(ANSWERS);
  expect((await w.run([...args, '--no-corpus'])).status).toBe(3);
  expect(w.sandbox.requests).toEqual([]);
});

test('Pwned Passwords answers with no account, from the flag or the settings', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const args = ['vault', w.file('v.json', vault(logins(2)))];
  const env = NO_ACCOUNT;
  const unanswered = await w.run(args, { env });
  expect([unanswered.status, w.sandbox.requests]).toEqual([3, []]);
  expect(unanswered.stdout).toMatch(/resume \w+ --pwned/);
  const resumed = await w.json(['resume', 'latest', '--pwned'], { env });
  expect([resumed.status, verdicts(resumed.value)]).toEqual([1, ANSWERS]);

  expect((await w.json(['settings', '--pwned'])).value.pwned).toBe(true);
  expect((await w.json(args, { env })).value).toMatchObject({
    status: 'complete',
    sent: { pwnedPrefixes: 2 },
  });
  expect((await w.run([...args, '--no-pwned'], { env })).status).toBe(3);
});

test('a kept audit is re-checked as a new one, until it is forgotten', async () => {
  const w = await workbench();
  const path = w.file('v.json', vault(logins(2)));
  const first = await w.json(['vault', path, '--keep']);
  expect(first).toMatchObject({ status: 0, value: { kept: true } });
  rmSync(path);
  w.sandbox.addData({ passwords: [strong(0)] });

  const second = await w.json(['recheck', first.value.id, '--name', 'Weekly']);
  expect(second).toMatchObject({ status: 1, value: { name: 'Weekly' } });
  expect(second.value.id).not.toBe(first.value.id);
  expect(verdicts(second.value)).toEqual(ANSWERS);
  expect((await w.json(['trend', 'latest'])).value.trend).toMatchObject([{ matched: 0 }, { matched: 1 }]);

  expect((await w.json(['forget', first.value.id])).value).toEqual({ id: first.value.id, forgotten: true });
  expect((await w.json(['recheck', first.value.id])).status).toBe(2);
  expect(verdicts((await w.json(['show', first.value.id])).value)).toEqual(verdicts(first.value));
});

test('compare tells new, open, fixed and gone apart, and under another key calls nothing fixed', async () => {
  const w = await workbench({ data: { passwords: ['a', 'b', 'c', 'd'].map(strong) } });
  const entries = (seeds: Record<string, string>) =>
    vault(Object.entries(seeds).map(([title, seed]) => ({ title, password: strong(seed) })));
  const old = await w.json([
    'vault',
    w.file('q1.json', entries({ Open: 'a', Fixed: 'b', Gone: 'c', New: 'x' })),
  ]);
  const next = w.file('q2.json', entries({ Open: 'a', Fixed: 'y', New: 'd' }));
  const changes = async () => {
    const { status, value } = await w.json(['compare', old.value.id, 'latest']);
    expect(status).toBe(0);
    return Object.fromEntries(
      value.changes.map(({ label, change }: Record<string, string>) => [label, change]),
    );
  };
  await w.run(['vault', next]);
  expect(await changes()).toEqual({ Open: 'open', Fixed: 'fixed', Gone: 'gone', New: 'new' });
  expect((await w.run(['compare', old.value.id, 'latest'])).stdout).toMatch(/Fixed: 1\n.*\n +Fixed /);
  // With the database key alone, the data key is another, in memory.
  const { databaseKey } = (await w.json(['key', 'show'])).value;
  await w.run(['vault', next], { env: { EXPOSURE_AUDIT_DATA_KEY: databaseKey } });
  expect(await changes()).toMatchObject({ Fixed: 'unknown' });
});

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

test('several folders get an owner at once, and each owner a handout', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const entries = ['Shop', 'Bank', 'Yard'].map((folder) => ({
    title: `${folder} login`,
    password: strong(0),
    folder,
  }));
  await w.json(['vault', w.file('v.json', vault(entries))]);
  const mark = (...folders: string[]) =>
    w.json(['mark', 'latest', '--owner', '../Accounts', ...folders.flatMap((name) => ['--folder', name])]);
  expect(await mark('Yard', 'Nowhere')).toMatchObject({
    status: 2,
    value: { error: { code: 'folder-not-found' } },
  });
  expect((await mark('Shop', 'Bank')).value.marked).toMatchObject([{ folder: 'Shop' }, { folder: 'Bank' }]);

  const args = ['report', 'latest', '--format', 'handouts', '--out', 'lists'];
  expect((await w.run([...args, '--pseudonyms'])).status).toBe(2);
  const { value } = await w.json(args);
  expect(value.handouts).toMatchObject([
    { owner: null, open: 1 },
    { owner: '../Accounts', open: 2 },
  ]);
  expect(readdirSync(value.path).sort()).toEqual([
    'Unassigned.eml',
    'Unassigned.pdf',
    '_Accounts.eml',
    '_Accounts.pdf',
  ]);
});

test('the examples of "decide" work on the samples', async () => {
  const w = await workbench();
  const help = (await w.run(['decide', '--help'])).stdout.replaceAll('\\\n', '');
  const examples = [...help.matchAll(/^ +exposure-audit (decide .*)$/gm)].map(([, line]) =>
    line!.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', '')),
  );
  expect(examples).toHaveLength(4);
  const sample = (name: string) => join(ROOT, 'resources', 'samples', name);
  const vaultId = (await w.json(['vault', sample('larkfield-vault.json')])).value.id;
  const cardsId = (await w.json(['cards', sample('larkfield-cards.csv')])).value.id;
  for (const args of examples) {
    const id = args.includes('--label') ? cardsId : vaultId;
    expect(await w.run(args.with(1, id))).toMatchObject({ status: 0 });
  }
});
