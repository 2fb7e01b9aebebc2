import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openEngine } from '../src/core/engine.ts';
import { logins, strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('a workspace that is not in view is re-checked, and tells only that it has news', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [strong(0)] } });
  const { button, text, inspect } = screenOf(app);
  const json = async (...args: string[]) => JSON.parse((await app.commandLine(...args, '--json')).stdout);
  const folderOf = async (name: string) =>
    join(app.dataFolder, 'workspaces', (await json('workspace', 'create', name)).id);
  writeFileSync(join(await folderOf('Acme'), 'audits.db'), 'not a database');
  const folder = await folderOf('Birch');
  const { dataKey, databaseKey } = await json('key', 'show', '--workspace', 'Birch');
  {
    using engine = openEngine(folder, databaseKey, { now: () => new Date(Date.now() - 8 * 86_400_000) });
    const input = { kind: 'vault' as const, files: [{ path: app.file('payroll.json', vault(logins(3))) }] };
    const draft = await engine.open(input, {
      account: sandbox.account,
      dataKey: { hex: dataKey, lasting: true },
    });
    const { series } = await draft.run({ keep: true });
    engine.queries.setInterval({ kind: 'vault', name: series, days: 7 });
  }
  sandbox.addData({ passwords: [strong(1)] });

  const { baseUrl, apiKey, apiSecret } = sandbox.account;
  await app.launch({
    welcomed: true,
    env: {
      EXPOSURE_AUDIT_BASE_URL: baseUrl,
      EXPOSURE_AUDIT_API_KEY: apiKey,
      EXPOSURE_AUDIT_API_SECRET: apiSecret,
    },
  });
  await expect(text('A re-check in another workspace needs your attention.')).toBeVisible({
    timeout: 60_000,
  });
  await button('All workspaces').click();
  await expect(button(/^Birch/)).toContainText(/2 open.*1 overdue.*Last checked today.*1 new/s);
  await expect(button(/^Acme/)).toContainText('Could not be read');
  await inspect('all-workspaces');
  expect(JSON.stringify(app.ipcReplies())).not.toMatch(/payroll|Site \d/);
  await button(/^Birch/).click();
  await expect(button(/Look at 1 new match in “payroll”/)).toBeVisible();
});
