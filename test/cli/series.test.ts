import { expect, test } from 'vitest';
import { strong, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from './support/workbench.ts';

const login = (title: string, seed: number) => ({
  title,
  password: strong(seed),
  username: 'ann@firm.example',
});

test('several vaults each get a series, and the overview and the search see across them', async () => {
  const w = await workbench({ data: { passwords: [strong(1)] } });
  const staff = w.file('export-1.json', vault([login('Bank', 1), login('Wiki', 2)]));
  const servers = w.file('export-2.json', vault([login('Bank', 1), login('Wiki', 2), login('Router', 2)]));
  const refused = await w.json(['vault', staff, w.file('empty.json', '')]);
  expect([refused.status, refused.value.error.message]).toEqual([2, expect.stringMatching(/^File 2 of 2: /)]);
  expect(w.sandbox.requests).toEqual([]);

  const { status, value } = await w.json(['vault', staff, servers]);
  expect([status, value.audits.map(({ series }) => series)]).toEqual([1, ['export', 'export (2)']]);
  await w.run(['series', 'rename', 'export (2)', 'Servers']);
  const overview = (await w.json(['overview'])).value;
  expect(overview.series).toMatchObject([
    { name: 'export', kind: 'vault', latest: value.audits[0].id },
    { name: 'Servers', kind: 'vault', latest: value.audits[1].id },
  ]);
  expect(overview.sharedPasswords.map(({ entries }) => entries.map(({ label }) => label).sort())).toEqual([
    ['Router', 'Wiki', 'Wiki'],
  ]);
  expect(unwrapped((await w.run(['overview'])).stdout)).toContain('each counted once: 1 password.');
  expect((await w.json(['search', 'router'])).value.entries).toMatchObject([
    { series: 'Servers', label: 'Router' },
  ]);
  expect((await w.json(['vault', servers, '--dry-run'])).value).toMatchObject({
    series: 'Servers',
    joinedBy: 'contents',
  });
});
