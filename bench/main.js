// `npm run bench [-- NAME... --runs N --scale X]`: sets up, then measures each speed target beside its baseline.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setUp } from '../scripts/checkout.js';
import { runOnTestDesktop } from '../scripts/desktop.js';
import { main } from '../scripts/runtime/child.js';

await main(async () => {
  setUp();
  // Made here, so that gigabytes of input are removed even when the run is interrupted.
  const scratch = mkdtempSync(join(tmpdir(), 'ea-bench-'));
  try {
    const args = [join(import.meta.dirname, 'run.ts'), ...process.argv.slice(2)];
    return await runOnTestDesktop(args, { TMPDIR: scratch, TEMP: scratch, TMP: scratch });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
});
