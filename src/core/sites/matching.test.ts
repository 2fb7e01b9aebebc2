import { expect, test } from 'vitest';
import { strong, vault } from '../testing/inputs.ts';
import { statuses } from '../testing/tasks.ts';
import { login, withLists } from './testing/harness.ts';

test('sites that are listed as sharing a sign-in are one login, given the same username', async () => {
  await using h = await withLists({
    'shared-credentials': [
      { shared: ['heron.example', 'egret.example'] },
      { from: ['old.example'], to: ['new.example'] },
    ],
  });
  const at = (host: string, username: string, seed: number) =>
    login(`${host} ${seed}`, `https://${host}.example`, { username, password: strong(seed) });
  const one = [
    at('www.heron', 'ann', 1),
    at('login.egret', 'ann', 1),
    at('old', 'ann', 2),
    at('new', 'ann', 2),
  ];
  const two = [at('heron', 'bob', 3), at('egret', 'cy', 3), at('heron', 'di', 4), at('new', 'di', 4)];
  await h.audit('vault', vault([...one, ...two]), { series: 'Team' });
  expect(statuses(h)).toEqual(Object.fromEntries(two.map(({ title }) => [title, 'open'])));

  await h.audit('vault', vault([at('egret', 'ann', 1)]), { series: 'Home' });
  expect(h.engine.queries.overview({}).sharedPasswords).toEqual([]);
});
