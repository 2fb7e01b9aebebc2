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
  const failed = await runSideBySide([
    check('Format', tool('oxfmt/bin/oxfmt'), '--check'),
    check('Lint', tool('oxlint/bin/oxlint'), '--type-aware', '--deny-warnings'),
    check('Types', tool('typescript/bin/tsc')),
    check('Third-party notices', join(ROOT, 'scripts', 'notices.js'), '--check'),
  ]);
  if (failed) return failed;
  // One after the other: together they crowd two cores, and every process then takes a third more of their time.
  const unit = await runSideBySide([
    { name: 'Unit and command-line tests', args: [tool('vitest/vitest.mjs'), 'run'], ...nodeRuntime() },
  ]);
  return (await runSideBySide([check('Tests of the app', join(ROOT, 'scripts', 'e2e.js'))])) || unit;
});

/**
 * @param {string} name
 * @param {string[]} args
 */
function check(name, ...args) {
  return { name, args, command: process.execPath, env: process.env };
}

/**
 * Each would leave a core idle at times. The first prints as it goes, and the others at the end.
 * @param {ReturnType<typeof check>[]} checks
 */
async function runSideBySide(checks) {
  const scratch = mkdtempSync(join(tmpdir(), 'exposure-audit-tests-'));
  say(`\n== ${checks[0]?.name}`);
  const results = await Promise.all(
    checks.map(async ({ name, command, args, env }, index) => {
      if (index === 0) return { name, status: await runToEnd(command, args, { cwd: ROOT, env }) };
      const log = join(scratch, name);
      const file = openSync(log, 'w');
      const status = await runToEnd(command, args, { cwd: ROOT, env, stdio: ['ignore', file, file] });
      closeSync(file);
      return { name, status, printed: readFileSync(log, 'utf8') };
    }),
  );
  rmSync(scratch, { recursive: true });
  for (const { name, printed } of results.slice(1)) say(`\n== ${name}\n${printed}`);
  const failures = results.filter(({ status }) => status !== 0);
  if (failures.length > 0)
    say(`Failed: ${failures.map(({ name }) => name).join(', ')}. The output is further up.`);
  return failures[0]?.status ?? 0;
}
