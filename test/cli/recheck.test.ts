import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { logins, strong, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { NO_ACCOUNT, until, workbench } from './support/workbench.ts';

const ANSWERS = { 'Site 1': 'exposed', 'Site 2': 'not-found' };

const login = (title: string, seed: number) => ({
  title,
  password: strong(seed),
  username: 'ann@firm.example',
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

test('the news of a recheck --all that is killed is told by the next, and only once', async () => {
  const w = await workbench();
  for (const [name, seed] of [
    ['North', 1],
    ['South', 2],
  ] as const)
    await w.run([
      'vault',
      w.file(`${name}.json`, vault([login(`${name} bank`, seed)])),
      '--keep',
      '--series',
      name,
    ]);
  w.sandbox.addData({ passwords: [strong(1), strong(2)] });

  // Held while the second series is looked up, when the first one's re-check is complete.
  const secondPrefix = hash('sha256', strong(2)).slice(0, 10);
  w.sandbox.requests.length = 0;
  w.sandbox.setLatency(500);
  const killed = w.start(['recheck', '--all']);
  await until(() => JSON.stringify(w.sandbox.requests).includes(secondPrefix));
  killed.child.kill('SIGKILL');
  expect((await killed.done).stdout).toBe('');
  expect((await w.json(['tasks'])).value.tasks).toContainEqual(
    expect.objectContaining({ label: 'North bank' }),
  );

  w.sandbox.setLatency(0);
  const next = await w.run(['recheck', '--all']);
  expect([next.status, next.stdout.match(/\w+ bank/g)?.sort()]).toEqual([1, ['North bank', 'South bank']]);
  expect(await w.run(['recheck', '--all'])).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('a spot check that keeps nothing does not end the re-checks of the whole file', async () => {
  const w = await workbench();
  await w.run(['vault', w.file('all.json', vault(logins(10))), '--keep']);
  const spot = await w.json(['vault', w.file('one.json', vault(logins(1)))]);
  expect(spot).toMatchObject({ stderr: '', value: { extent: 'partial' } });
  w.sandbox.addData({ passwords: [strong(9)] });
  expect(await w.json(['recheck', '--all'])).toMatchObject({
    status: 1,
    value: { series: [{ new: [{ label: 'Site 10' }] }] },
  });
});
