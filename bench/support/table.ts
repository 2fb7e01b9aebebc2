import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import { count, type Figure, type Result } from './results.ts';

const HEADINGS = ['Work', 'Figure', 'Baseline', 'Ratio', 'Target', 'Result'];

function amount({ value, unit }: Figure): string {
  return `${unit === 's' ? value.toFixed(2) : count(Math.round(value))} ${unit}`;
}

function cells({ figure, baseline, ratio = '', target = '', met }: Result): string[] {
  const against = baseline ? `${amount(baseline)}, ${baseline.name}` : '';
  const outcome = met ? 'met' : 'MISSED';
  return [figure.name, amount(figure), against, ratio, target, met === undefined ? '' : outcome];
}

/** Markdown, padded so that it also reads in a terminal. */
export function resultTable(results: Result[]): string {
  const rows = results.map(cells);
  const widths = HEADINGS.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

export function describeMachine(): string {
  const { node, electron } = process.versions;
  const hardware = `${cpus()[0]?.model ?? 'Unknown processor'}, ${availableParallelism()} cores`;
  const runtime = electron ? `Node ${node} in Electron ${electron}` : `Node ${node}`;
  return `${hardware}, ${(totalmem() / 2 ** 30).toFixed(1)} GiB, ${type()} ${machine()}, ${runtime}.`;
}
