// `npm run dev`: sets up, then opens the app. The window follows edits, and main restarts when its code changes.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_STAMP, BUILDER, setUp } from './checkout.js';
import { main, runToEnd } from './runtime/child.js';
import { ROOT } from './runtime/paths.js';

await main(async () => {
  setUp();
  // The development build takes the place of the production one in out/.
  rmSync(join(ROOT, BUILD_STAMP));
  // A folder of its own keeps a half-written migration away from the developer's real audits.
  const env = { EXPOSURE_AUDIT_HOME: join(ROOT, '.dev-data'), ...process.env };
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--noSandbox'] : [];
  const args = [BUILDER, 'dev', '--watch', ...flags, ...process.argv.slice(2)];
  return runToEnd(process.execPath, args, { cwd: ROOT, env });
});
