import { join } from 'node:path';
import { expect, test } from 'vitest';
import { breach, inventedLists, startMirror, writeLists } from '../../src/core/sites/testing/lists.ts';
import { strong, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from './support/workbench.ts';

const VAULT = vault([
  { title: 'Forum', password: strong(1), url: 'https://forum.example', changedAt: '2011-02-03' },
  { title: 'Code', password: strong(2), url: 'https://code.example' },
]);
const SECOND_FACTOR = { '2fa': { 'code.example': { methods: ['totp'] } } };

test('lists from a mirror give suggestions, and a week later a breach that is news once', async () => {
  const w = await workbench();
  await using mirror = await startMirror(inventedLists(SECOND_FACTOR));
  const env = { EXPOSURE_AUDIT_SITES_URL: mirror.url };
  expect((await w.run(['sites', 'update'])).status).toBe(2);
  expect(await w.json(['sites', 'update'], { env })).toMatchObject({ status: 0, value: { refreshes: true } });
  const audit = await w.json(['vault', w.file('vault.json', VAULT)], { env });
  expect(audit).toMatchObject({
    status: 0,
    value: { fixList: [], suggestions: [{ row: 2, label: 'Code', code: 'second-factor' }] },
  });
  await w.run(['mark', 'latest', '--row', '2', '--dismiss', 'second-factor']);

  mirror.files.breaches = inventedLists({
    breaches: [breach('Quill', 'forum.example', '2020-05-14')],
  }).breaches;
  const later = { env: { ...env, ...w.daysAhead(8) } };
  const round = await w.run(['recheck', '--all'], later);
  expect(round.status).toBe(1);
  expect(unwrapped(round.stdout)).toMatch(/Forum.*Quill, 14 May 2020.*Have I Been Pwned/);
  expect(await w.run(['recheck', '--all'], later)).toEqual({ status: 0, stdout: '', stderr: '' });
  expect((await w.json(['show', 'latest'])).value).toMatchObject({
    fixList: [{ label: 'Forum', priority: 'high', reasons: ['site-breached'] }],
    suggestions: [],
  });
});

test('a bad list in a folder is told of, and the last good copy still fails the audit', async () => {
  const w = await workbench();
  const files = inventedLists({ breaches: [breach('Quill', 'forum.example', '2020-05-14')] });
  const from = ['sites', 'update', '--from', join(w.cwd, 'lists')];
  writeLists(from[3]!, files);
  expect((await w.run(from)).status).toBe(0);
  writeLists(from[3]!, { ...files, breaches: '[]' });
  const update = await w.run(from);
  expect(update.status).toBe(3);
  expect(unwrapped(update.stdout)).toMatch(/implausibly short.*last good copy is kept/);
  const audit = await w.run(['vault', w.file('vault.json', VAULT)], { env: w.daysAhead(9) });
  expect(audit.status).toBe(1);
  expect(unwrapped(audit.stdout)).toMatch(/Have I Been Pwned.*Fix this week.*Quill, 14 May 2020.*are stale/);
});
