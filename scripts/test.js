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
  const checks = await runSideBySide([
    check('Format', tool('oxfmt/bin/oxfmt'), '--check'),
    check('Lint', tool('oxlint/bin/oxlint'), '--type-aware', '--deny-warnings'),
    check('Types', tool('typescript/bin/tsc')),
    check('Third-party notices', join(ROOT, 'scripts', 'notices.js'), '--check'),
  ]);
  const failed = reportFailures(checks);
  if (failed) return failed;
  // One after the other: together they crowd two cores, and every process then takes a third more of their time.
  return reportFailures([
    await run({
      ...check('Unit and command-line tests', tool('vitest/vitest.mjs'), 'run'),
      ...nodeRuntime(),
    }),
    await run(check('Tests of the app', join(ROOT, 'scripts', 'e2e.js'))),
  ]);
});

/**
 * @param {string} name
 * @param {string[]} args
 */
function check(name, ...args) {
  return { name, args, command: process.execPath, env: process.env };
}

/**
 * Prints as it goes.
 * @param {ReturnType<typeof check>} check
 */
async function run({ name, command, args, env }) {
  say(`\n== ${name}`);
  return { name, status: await runToEnd(command, args, { cwd: ROOT, env }) };
}

/**
 * Each would leave a core idle at times. They print at the end, so that their lines do not mix.
 * @param {ReturnType<typeof check>[]} checks
 */
async function runSideBySide(checks) {
  const scratch = mkdtempSync(join(tmpdir(), 'exposure-audit-tests-'));
  const results = await Promise.all(
    checks.map(async ({ name, command, args, env }) => {
      const log = join(scratch, name);
      const file = openSync(log, 'w');
      const status = await runToEnd(command, args, { cwd: ROOT, env, stdio: ['ignore', file, file] });
      closeSync(file);
      return { name, status, printed: readFileSync(log, 'utf8') };
    }),
  );
  rmSync(scratch, { recursive: true });
  for (const { name, printed } of results) say(`\n== ${name}\n${printed}`);
  return results;
}

/**
 * Gives the exit status.
 * @param {{ name: string, status: number }[]} results
 */
function reportFailures(results) {
  const failures = results.filter(({ status }) => status !== 0);
  if (failures.length > 0)
    say(`Failed: ${failures.map(({ name }) => name).join(', ')}. The output is further up.`);
  return failures[0]?.status ?? 0;
}
