import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logins, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench, type Workbench } from './support/workbench.ts';

async function names(w: Workbench) {
  return (await w.json(['list'])).value.audits.map(({ name }) => name).reverse();
}

/** Three audits of one series, the first 20 days before the others. */
async function withHistory() {
  const w = await workbench();
  const path = w.file('v.json', vault(logins(2)));
  for (const [name, days] of [
    ['First', 0],
    ['Second', 20],
    ['Third', 20],
  ] as const)
    await w.run(['vault', path, '--name', name, '--keep'], { env: w.daysAhead(days) });
  return { w, path };
}

test('reading, a dry run and an unfinished audit delete nothing, and a completed audit does', async () => {
  const { w, path } = await withHistory();
  await w.run(['settings', '--retention', '30']);
  const wrongClock = { env: w.daysAhead(4000) };
  for (const args of [['vault', path, '--dry-run'], ['overview'], ['settings', '--preparer', 'Ann']])
    expect(await w.run(args, wrongClock)).toMatchObject({ status: 0, stderr: '' });
  const later = { env: w.daysAhead(40) };
  await w.run(['vault', path, '--offline', '--name', 'Fourth'], later);
  expect(await names(w)).toEqual(['First', 'Second', 'Third', 'Fourth']);

  expect((await w.run(['resume', 'latest'], later)).stderr).toContain('Removed 1 audit');
  expect(await names(w)).toEqual(['Second', 'Third', 'Fourth']);
});

test('a round of re-checks applies retention too', async () => {
  const { w } = await withHistory();
  await w.run(['settings', '--retention', '30']);
  expect((await w.run(['recheck', '--all'], { env: w.daysAhead(40) })).stderr).toContain('Removed 1 audit');
});

test('most of a workspace goes only when the user sets the period', async () => {
  const { w, path } = await withHistory();
  await w.run(['settings', '--retention', '30']);
  const env = w.daysAhead(400);
  expect((await w.run(['vault', path, '--name', 'Fourth', '--keep'], { env })).stderr).toMatch(/retention/i);
  expect(await names(w)).toHaveLength(4);
  expect((await w.run(['settings', '--retention', '30'], { env })).stderr).toContain('Removed 3 audits');
  expect(await names(w)).toEqual(['Fourth']);
});

test('a restore leaves retention off, and says so', async () => {
  const { w: old } = await withHistory();
  await old.run(['settings', '--retention', '30']);
  const [file, input] = [join(old.cwd, 'backup.age'), 'plover cinder maple orbit\n'];
  await old.run(['backup', '--out', file, '--password-stdin'], { input });

  const w = await workbench();
  Object.assign(w.env, w.daysAhead(40), { EXPOSURE_AUDIT_DATA_KEY: old.env.EXPOSURE_AUDIT_DATA_KEY });
  const restored = await w.json(['restore', file, '--password-stdin'], { input });
  expect(restored.value).toMatchObject({ audits: 3, retentionTurnedOff: true });
  expect(unwrapped(restored.stderr)).toMatch(/Retention is now off.* 30 days/);
  expect((await w.json(['settings'])).value.retentionDays).toBeNull();
  await w.run(['recheck', 'latest', '--name', 'Fourth']);
  expect(await names(w)).toEqual(['First', 'Second', 'Third', 'Fourth']);
});
