import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from './support/workbench.ts';

test('every workspace is listed and re-checked within its own limit, by counts alone', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const file = w.file('payroll.json', vault(logins(2)));
  const { id } = (await w.json(['workspace', 'create', 'Acme'])).value;
  await w.run(['workspace', 'create', 'Birch']);
  for (const name of ['Default', 'Birch']) await w.run(['vault', file, '--keep', '--workspace', name]);
  const all = ['recheck', '--all', '--all-workspaces'];
  expect(await w.run(all)).toMatchObject({ status: 0, stdout: '' });

  writeFileSync(join(w.home, 'workspaces', id, 'audits.db'), 'not a database');
  await w.run(['settings', '--max-requests', '1']);
  w.sandbox.addData({ passwords: [strong(1), strong(2)] });
  await w.run(['vault', w.file('payroll-2.json', vault(logins(250).slice(3))), '--keep']);
  const before = w.results.length;
  expect(await w.json([...all, '--max-requests', '500'])).toMatchObject({
    status: 3,
    value: {
      workspaces: [
        { name: 'Default', status: 'incomplete', cause: expect.stringContaining('limit') },
        { name: 'Acme', open: null, status: 'incomplete', error: { code: 'workspace-not-opened' } },
        { name: 'Birch', status: 'complete', counts: { new: 1 } },
      ],
    },
  });
  const again = unwrapped((await w.run(all)).stdout);
  expect(again).toMatch(/Birch 2 2 0 1 0 today.*Acme: It could not be opened.*Default: INCOMPLETE/);
  expect(again).not.toContain('Birch:');

  const later = await w.json(['overview', '--all-workspaces'], { env: w.daysAhead(3) });
  expect(later.status).toBe(0);
  expect(later.value.workspaces[2]).toMatchObject({
    open: { urgent: 2, high: 0, medium: 0, low: 0 },
    overdue: 2,
    new: 1,
  });
  expect(JSON.stringify(w.results.slice(before))).not.toMatch(/payroll|Site \d/);
  expect((await w.run(['overview', '--all-workspaces', '--workspace', 'Birch'])).status).toBe(2);
});
