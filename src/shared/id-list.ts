// A list of IDs that comes back from whoever did the work, set against the table.
import { counted } from './format.ts';
import type { RowTable } from './kinds.ts';

/** Why a line of the list is left alone. */
export const UNMATCHED_WORDS = {
  unknown: 'Matches nothing',
  several: 'Matches several',
  'other-card': 'Has a new card',
  'nothing-open': 'Has nothing open',
  unticked: 'Is not ticked',
};

export interface UnmatchedLine {
  line: number;
  sheet?: string;
  /** With any card number withheld. */
  text: string;
  why: keyof typeof UNMATCHED_WORDS;
}

export interface ListMatch {
  /** The table that the rows are in. */
  kind?: RowTable['kind'];
  /** Rows of the table, by number, each once. */
  open: number[];
  /** The same for those that have a decision already. */
  decided: number[];
  unmatched: UnmatchedLine[];
}

export function describeUnmatched({ length }: UnmatchedLine[]): string {
  return `${counted(length, 'line is', 'lines are')} left alone`;
}

export function describeListLine({ line, sheet }: UnmatchedLine): string {
  return `${sheet ? `${sheet}, ` : ''}${line}`;
}
