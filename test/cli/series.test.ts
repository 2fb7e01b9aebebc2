import { expect, test } from 'vitest';
import { strong, vault } from '../../src/core/testing/inputs.ts';
import { NO_ACCOUNT, unwrapped, workbench } from './support/workbench.ts';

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

test('recheck --all is silent with nothing new, names what is, and exits 3 when it could not finish', async () => {
  const w = await workbench({ data: { passwords: [strong(1)] } });
  await w.run(['vault', w.file('staff.json', vault([login('Bank', 1), login('Wiki', 2)])), '--keep']);
  expect(await w.run(['recheck', '--all'])).toEqual({ status: 0, stdout: '', stderr: '' });

  w.sandbox.addData({ passwords: [strong(2)] });
  expect(await w.run(['recheck', '--all'], { env: NO_ACCOUNT })).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('INCOMPLETE'),
  });
  const news = await w.run(['recheck', '--all']);
  expect([news.status, /Wiki/.test(news.stdout), /Bank/.test(news.stdout)]).toEqual([1, true, false]);
  expect((await w.json(['overview'])).value.series).toMatchObject([{ new: 1 }]);

  await w.run(['settings', '--max-requests', '1']);
  expect((await w.json(['recheck', '--all'])).value.series).toMatchObject([{ status: 'incomplete' }]);
  expect((await w.run(['recheck'])).status).toBe(2);

  const next = w.file('next.json', vault([login('Bank', 3), login('Wiki', 2)]));
  expect((await w.run(['vault', next, '--keep'])).stderr).toBe('');
  expect((await w.run(['vault', next])).stderr).toContain('The re-checks of “staff” end');
});
