import type { Notice } from '../../../shared/notice.ts';

export interface TableRow {
  /** The 1-based line of the file, or row of the sheet, on which it starts. */
  line: number;
  /** Exactly as written: never trimmed or converted. A workbook's numbers are their stored text. */
  cells: string[];
  /** Its quoting is broken or the file stops inside it, so `cells` is a guess. The rows after it are unaffected. */
  doubtful?: boolean;
  /** The last row of a text file that has no final line end. */
  unterminated?: boolean;
  /** With the `backslashes` option: the cells as the other convention reads them, where both can. */
  otherReading?: string[];
  /** In a workbook: the indexes of cells stored as something other than text (number, date, boolean, error). */
  typedCells?: number[];
  /** In a workbook: cells that do not store what was typed (date, percentage, formula, boolean, error). */
  derivedCells?: number[];
}

export const SAMPLE_ROWS = 200;

/**
 * Delimited text or a workbook's sheet, with encoding, separator, `sep=` line and empty rows dealt with. Or JSON, with
 * its key paths as the first row of the sample.
 */
export interface Table {
  origin: 'text' | 'workbook' | 'json' | 'json-lines';
  /** The sheet's name, in a workbook. */
  name?: string;
  /** What the cells were split at; empty in a file of one column. A sheet's own cells have none. */
  separator?: string;
  /** The first 200 rows or so, for finding the header and judging columns. */
  sample: TableRow[];
  /** Every row from the start, title and header included, in bounded memory. It can be read again. */
  batches(): AsyncIterable<TableRow[]>;
  notices: Notice[];
}

export function isBlank(cell: string): boolean {
  // Some DOS tools still end a file with Ctrl-Z.
  return cell.trim() === '' || cell === '\x1a';
}

export async function takeSample(batches: AsyncIterable<TableRow[]>): Promise<TableRow[]> {
  const sample: TableRow[] = [];
  for await (const batch of batches) {
    sample.push(...batch.slice(0, SAMPLE_ROWS - sample.length));
    if (sample.length === SAMPLE_ROWS) break;
  }
  return sample;
}

/** The cell count that most rows of two or more cells have; the larger on a tie. */
export function usualWidth(rows: TableRow[]): number {
  const groups = Map.groupBy(
    rows.filter((row) => row.cells.length > 1),
    (row) => row.cells.length,
  );
  const [commonest] = [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || b - a);
  return commonest?.[0] ?? 1;
}
