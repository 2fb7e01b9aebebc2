// `npm test`: sets up, then runs every check.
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
  const host = { command: process.execPath, env: process.env };
  const checks = [
    { name: 'Format', node: host, args: [tool('prettier/bin/prettier.cjs'), '--check', '.'] },
    { name: 'Lint', node: host, args: [tool('oxlint/bin/oxlint'), '--type-aware', '--deny-warnings'] },
    { name: 'Types', node: host, args: [tool('typescript/bin/tsc')] },
    { name: 'Third-party notices', node: host, args: [join(ROOT, 'scripts', 'notices.js'), '--check'] },
    { name: 'Unit and command-line tests', node: nodeRuntime(), args: [tool('vitest/vitest.mjs'), 'run'] },
    { name: 'Tests of the app', node: host, args: [join(ROOT, 'scripts', 'e2e.js')] },
  ];
  for (const { name, node, args } of checks) {
    say(`\n== ${name}`);
    const status = await runToEnd(node.command, args, { cwd: ROOT, env: node.env });
    if (status !== 0) return status;
  }
  return 0;
});
