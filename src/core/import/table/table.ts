import type { Notice } from '../../../shared/notice.ts';

export interface TableRow {
  /** The 1-based line of the file, or row of the sheet, on which it starts. */
  line: number;
  /** Exactly as written: never trimmed or converted. A workbook's numbers are their stored text. */
  cells: string[];
  /** Its quoting is broken, so `cells` is a guess. The rows after it are unaffected. */
  doubtful?: boolean;
  /** In a workbook: the indexes of cells stored as something other than text (number, date, boolean, error). */
  typedCells?: number[];
}

/** Delimited text or a workbook's sheet, with encoding, separator, `sep=` line and empty rows dealt with. */
export interface Table {
  origin: 'text' | 'workbook';
  /** The first 200 rows or so, for finding the header and judging columns. */
  sample: TableRow[];
  /** Every row from the start, title and header included, in bounded memory. It can be read again. */
  batches(): AsyncIterable<TableRow[]>;
  notices: Notice[];
}
