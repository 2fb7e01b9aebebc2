import { join } from 'node:path';
import { ensureElectron } from '../../scripts/runtime/electron.js';
import { ROOT } from '../../scripts/runtime/paths.js';
import type { Bench } from './bench.ts';
import { measureProcess } from './measure.ts';
import { seconds, timesBaseline, type Result } from './results.ts';

/** A row of the overview. */
const USABLE = 'table[aria-label="Series"] button';

/** From starting Electron until `selector` is painted. Not through Playwright, whose attaching would pad both sides. */
async function open(bench: Bench, args: string[], selector: string): Promise<{ seconds: number }> {
  const hook = ['--require', join(ROOT, 'bench', 'support', 'window-ready.cjs')];
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = bench.env({ BENCH_READY_WHEN: selector, NODE_OPTIONS: '' });
  const electron = ensureElectron();
  const started = Date.now();
  const { stdout } = await measureProcess(electron, [...hook, ...args, ...flags], { env });
  return { seconds: (Number(/ready at (\d+)/.exec(stdout)?.[1]) - started) / 1000 };
}

/** `history` says what the data folder holds. */
export async function startUpResult(bench: Bench, history: string): Promise<Result> {
  await bench.app.launch({ welcomed: true, env: bench.env() });
  await bench.app.quit();
  const emptyApp = [
    join(ROOT, 'bench', 'baselines', 'empty-window.cjs'),
    `--user-data-dir=${bench.path('empty')}`,
  ];
  // The app has just had its first start, which creates a profile.
  await open(bench, emptyApp, 'body');
  const { ours, empty } = await bench.race({
    ours: () => open(bench, [ROOT], USABLE),
    empty: () => open(bench, emptyApp, 'body'),
  });

  return timesBaseline(
    seconds(`Window usable, with ${history}`, ours),
    seconds('an empty Electron window', empty),
    2,
  );
}
