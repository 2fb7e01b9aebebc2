// What a reader passes over in a table or a workbook, so that it can be named and counted.
import { counted } from '../../shared/format.ts';
import type { Notice } from '../../shared/notice.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { SAMPLE_ROWS } from './table/table.ts';

const REASONS = {
  'above-header': 'taken as a title above the entries',
  'sheet-not-read': 'no password column was recognised. If the sheet holds logins, call that column Password',
  'sheets-left-out': `nothing to check was found in the sheet's first ${SAMPLE_ROWS} rows`,
} as const;

export interface LeftOut {
  /** The sheet's name, as the workbook has it. */
  sheet?: string;
  reason: keyof typeof REASONS;
  /** How many rows were left out, not counting empty ones. */
  rows: number;
  first: number;
  last: number;
}

/** One record for the rows on `lines`, or none if there are no such rows. */
export function rowsLeftOut(
  sheet: string | undefined,
  lines: number[],
  reason: LeftOut['reason'],
): LeftOut[] {
  const [first, last] = [lines[0] ?? 0, lines.at(-1) ?? 0];
  return lines.length > 0 ? [{ sheet, reason, rows: lines.length, first, last }] : [];
}

/** The sheet's name is the only text in curly quotes, by which a report with pseudonyms finds it. */
export function leftOutNotice({ sheet, reason, rows, first, last }: LeftOut): Notice {
  const unit = sheet === undefined ? 'line' : 'row';
  const span = first === last ? `${unit} ${first}` : `${unit}s ${first} to ${last}`;
  const place = sheet === undefined ? span : `sheet “${scrubCardNumbers(sheet)}”, ${span}`;
  return { code: reason, text: `Left out ${counted(rows, 'row')} (${place}): ${REASONS[reason]}.` };
}

export function isLeftOut({ code }: Notice): boolean {
  return code in REASONS;
}
