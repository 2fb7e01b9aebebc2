import { formatCount } from '../../../shared/format.ts';
import { sum } from '../../../shared/totals.ts';
import type { Verdict } from '../../../shared/verdicts.ts';

export type Tone = Verdict | 'accent';

/** The most rows in a list of tasks, and in any other list. A PDF is read from end to end, and a page is searched. */
export interface Limits {
  tasks: number;
  others: number;
}

export const LIMITS = {
  pdf: { tasks: 50, others: 10 },
  html: { tasks: 1000, others: 100 },
  // A sheet holds 1,048,576 rows.
  workbook: { tasks: 1_000_000, others: 1_000_000 },
} satisfies Record<string, Limits>;

export interface Text {
  text: string;
  look?: 'strong' | 'muted';
  /** With a tone, the text is drawn as a badge. */
  tone?: Tone;
  /** A page may cut it to one line, because it stands whole elsewhere in the report. */
  brief?: boolean;
}

/** A count, or paragraphs. */
export type Cell = number | string | Text[];

export interface ReportTable {
  type: 'table';
  /** Widths are shares of the whole. */
  columns: { name: string; width: number; numeric?: boolean; checkbox?: boolean }[];
  rows: Cell[][];
}

export interface Chart {
  title: string;
  /** Each bar fills the width, in place of all having one scale. */
  shares?: boolean;
  legend?: boolean;
  bars: { label: string; note: string; parts: { name: string; value: number; tone: Tone }[] }[];
}

export interface Figure {
  value: number;
  label: string;
  /** Such as its share of the total. */
  note?: string;
  tone: Tone;
}

export type ReportBlock =
  | { type: 'heading'; text: string }
  | { type: 'paragraph'; text: string; muted?: boolean; brief?: boolean }
  | { type: 'callout'; title: string; text: string; tone: Tone }
  | { type: 'list'; items: Cell[]; numbered?: boolean }
  | { type: 'facts'; facts: [name: string, value: Cell][] }
  | { type: 'figures'; figures: Figure[] }
  | { type: 'charts'; charts: Chart[] }
  | ReportTable;

export interface Section {
  title: string;
  /** It lists some of the audit's items, so a workbook, which has a sheet of them all, leaves it out. */
  listsItems?: true;
  blocks: ReportBlock[];
}

/** A warning for every page, such as DEMO. It holds no text from the input. */
export interface Warning {
  word: string;
  text: string;
  tone: Tone;
}

/** A report in words, which PDF, HTML and the workbook each lay out in their own way. Its text is not yet escaped. */
export interface ReportDocument {
  title: string;
  /** Tells it from other documents of its title, as an audit's ID does. */
  reference: string;
  writtenAt: string;
  organisation: string;
  /** For every page, such as "Confidential". It may be empty. */
  marking: string;
  /** A few short facts under the title. */
  byline: [name: string, value: string][];
  warnings: Warning[];
  footer: string;
  /** Follows the title. It fits page one, unless it is the whole document. */
  summary: ReportBlock[];
  /** Numbered, after a table of contents. */
  sections: Section[];
}

export function paragraphsOf(cell: Cell): Text[] {
  if (typeof cell === 'number') return [{ text: formatCount(cell) }];
  return (typeof cell === 'string' ? [{ text: cell }] : cell).filter(({ text }) => text !== '');
}

/** For each bar, the share of the chart's width that each of its parts takes. */
export function barShares({ bars, shares }: Chart): number[][] {
  const totals = bars.map(({ parts }) => sum(parts.map(({ value }) => value)));
  return bars.map(({ parts }, index) => {
    const whole = Math.max(1, ...(shares ? totals.slice(index, index + 1) : totals));
    // One exposed card in a million must still be seen.
    const raw = parts.map(({ value }) => (value === 0 ? 0 : Math.max(value / whole, 0.012)));
    const excess = Math.max(1, sum(raw));
    return raw.map((share) => share / excess);
  });
}

export function legendOf({ bars, legend }: Chart): { name: string; tone: Tone }[] {
  const parts = legend ? bars.flatMap((bar) => bar.parts) : [];
  const used = new Set(parts.filter(({ value }) => value > 0).map(({ name }) => name));
  return [...new Map(parts.filter(({ name }) => used.has(name)).map((part) => [part.name, part])).values()];
}

/** A bar in words, for readers who cannot see it. */
export function describeBar({ label, parts }: Chart['bars'][number]): string {
  const present = parts.filter(({ value }) => value > 0);
  return `${label}: ${present.map(({ name, value }) => `${name} ${value}`).join(', ') || 'none'}`;
}
