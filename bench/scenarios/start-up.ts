import { join } from 'node:path';
import { ensureElectron } from '../../scripts/runtime/electron.js';
import { ROOT } from '../../scripts/runtime/paths.js';
import type { Bench, Scenario } from '../support/bench.ts';
import { measureProcess } from '../support/measure.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';
import { auditMillionCards } from '../support/workloads.ts';

/** The sidebar lists the audit only once the history has been read. */
const USABLE = '[aria-label="Recent audits"] button';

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

export const startUp: Scenario = async (bench) => {
  const rows = await auditMillionCards(bench);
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

  const work = `Window usable, with ${count(rows)} cards in the history`;
  return [timesBaseline(seconds(work, ours), seconds('an empty Electron window', empty), 2)];
};
