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
