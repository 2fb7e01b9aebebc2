import { PHASE_WORDS, type Progress } from '../../shared/audits.ts';
import { formatCount, formatDuration, joined } from '../../shared/format.ts';
import type { Output } from './output.ts';

const BAR_CELLS = 20;
const LOG_EVERY_MS = 10_000;

/** The bar gives way to the figures when the line is too narrow for both. */
export function progressLine(
  { phase, done, total, perSecond, secondsLeft }: Progress,
  width: number,
): string {
  const figures = joined(', ', [
    total ? `${formatCount(done)} of ${formatCount(total)}` : done > 0 && formatCount(done),
    perSecond && `${formatCount(Math.round(perSecond))}/s`,
    secondsLeft && `${formatDuration(secondsLeft)} left`,
  ]);
  const words = PHASE_WORDS[phase];
  const cells = total ? Math.min(BAR_CELLS, width - words.length - figures.length - 4) : 0;
  const filled = Math.floor(Math.min(1, done / (total || 1)) * cells);
  const bar = cells >= 5 && '█'.repeat(filled) + '░'.repeat(cells - filled);
  return joined('  ', [words, bar, figures]).slice(0, width || undefined);
}

/** A bar on a terminal, and an occasional line in a log. */
export function progressDisplay(output: Output): (progress: Progress) => void {
  const { stderr } = process;
  let loggedAt = performance.now();
  return (progress) => {
    if (output.quiet) return;
    if (stderr.isTTY && process.env.TERM !== 'dumb') {
      output.transient(progressLine(progress, (stderr.columns || 80) - 1));
    } else if (performance.now() - loggedAt >= LOG_EVERY_MS) {
      loggedAt = performance.now();
      output.note(progressLine(progress, 0));
    }
  };
}
