import { expect, test } from 'vitest';
import { strong, vault } from '../../src/core/testing/inputs.ts';
import { workbench } from './support/workbench.ts';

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
