// `npm test`: sets up, then runs every check.
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBitwarden, setUp } from './checkout.js';
import { main, runToEnd, say } from './runtime/child.js';
import { nodeRuntime } from './runtime/node.js';
import { ROOT, tool } from './runtime/paths.js';
import { ensureSystemPackages, TEST_PACKAGES } from './runtime/system-packages.js';

await main(async () => {
  setUp();
  ensureSystemPackages(TEST_PACKAGES);
  ensureBitwarden();
  const checks = [
    { name: 'Format', args: [tool('prettier/bin/prettier.cjs'), '--check', '.'] },
    { name: 'Lint', args: [tool('oxlint/bin/oxlint'), '--type-aware', '--deny-warnings'] },
    { name: 'Types', args: [tool('typescript/bin/tsc')] },
    { name: 'Third-party notices', args: [join(ROOT, 'scripts', 'notices.js'), '--check'] },
  ];
  for (const { name, args } of checks) {
    say(`\n== ${name}`);
    const status = await runToEnd(process.execPath, args, { cwd: ROOT });
    if (status !== 0) return status;
  }

  return runSuites();
});

/** Side by side, since each leaves a core idle whenever it waits. One prints as it goes, and the other at the end. */
async function runSuites() {
  const scratch = mkdtempSync(join(tmpdir(), 'exposure-audit-tests-'));
  const log = join(scratch, 'vitest.log');
  const file = openSync(log, 'w');
  const { command, env } = nodeRuntime();
  say('\n== Tests of the app');
  const [app, unit] = await Promise.all([
    runToEnd(process.execPath, [join(ROOT, 'scripts', 'e2e.js')], { cwd: ROOT }),
    runToEnd(command, [tool('vitest/vitest.mjs'), 'run'], { cwd: ROOT, env, stdio: ['ignore', file, file] }),
  ]);
  closeSync(file);
  say(`\n== Unit and command-line tests\n${readFileSync(log, 'utf8')}`);
  rmSync(scratch, { recursive: true });
  if (app !== 0) say('The tests of the app failed. Their output is further up.');
  return app || unit;
}
