import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { workbench } from './support/workbench.ts';

const LIST_MODULES = `import { registerHooks } from 'node:module';
registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;

test('--help loads neither the database nor the HTTP client', async () => {
  const w = await workbench();
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(w.file('list.mjs', LIST_MODULES)).href}` };
  expect((await w.run(['list'], { env })).stderr).toContain('better-sqlite3');
  const { stderr } = await w.run(['--help'], { env });
  expect(stderr).toContain('commander');
  expect(stderr).not.toMatch(/better-sqlite3|undici|keytar/);
});

test.each([
  ['--offline', { npm_config_offline: 'true' }],
  ['--dry-run', { npm_config_dry_run: 'true' }],
  ['--no-pwned', { npm_config_pwned: '' }],
])('npm start runs nothing when npm has kept %s for itself', (option, env) => {
  const start = join(import.meta.dirname, '../../scripts/start.js');
  expect(
    spawnSync(process.execPath, [start, '--version'], { env: { ...process.env, ...env }, encoding: 'utf8' }),
  ).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`npm kept ${option} for itself`),
  });
});
