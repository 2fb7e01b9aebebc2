// `npm run coverage`: sets up, then shows which lines of the engine the Vitest suite reaches. Arguments go to Vitest.
import { setUp } from './checkout.js';
import { main, runToEnd } from './runtime/child.js';
import { nodeRuntime } from './runtime/node.js';
import { ROOT, tool } from './runtime/paths.js';
import { ensureSystemPackages, TEST_PACKAGES } from './runtime/system-packages.js';

await main(async () => {
  setUp();
  ensureSystemPackages(TEST_PACKAGES);
  const { command, env } = nodeRuntime();
  const args = [tool('vitest/vitest.mjs'), 'run', '--coverage.enabled', ...process.argv.slice(2)];
  return runToEnd(command, args, { cwd: ROOT, env });
});
