import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { strong, vault } from '../../src/core/testing/inputs.ts';
import { workbench } from './support/workbench.ts';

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
