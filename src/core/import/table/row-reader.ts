import { type Dialect, LINE_END, type ParsedRecord, parseRecord, splitLine } from './record.ts';
import { checkRowSize, COLUMNS, lineTooLong, ROW_CHARACTERS } from './row-limits.ts';
import { isBlank, type TableRow } from './table.ts';

/**
 * Splits delimited text into rows. CSV libraries stop at a broken quote or let it swallow the rows that
 * follow; this goes back and resumes at the next line. Each call gives the rows that its chunk completes.
 */
export function createRowReader(dialect: Dialect): (chunk: string, isLast: boolean) => TableRow[] {
  let pending = '';
  let line = 1;

  return (chunk, isLast) => {
    const text = pending + chunk;
    // Without this, a long line would be split again for each of its chunks.
    if (!isLast && text.length <= ROW_CHARACTERS && !/[\r\n]/.test(chunk)) {
      pending = text;
      return [];
    }
    const [nextLf, nextCr, nextQuote] = [finder(text, '\n'), finder(text, '\r'), finder(text, '"')];
    const rows: TableRow[] = [];
    let start = 0;
    while (start < text.length) {
      const lineEnd = Math.min(nextLf(start), nextCr(start));
      const record: ParsedRecord =
        nextQuote(start) >= lineEnd
          ? { cells: splitLine(text.slice(start, lineEnd), dialect), end: lineEnd }
          : parseRecord(text, start, dialect);
      // The last character may be a CR whose LF is still to come.
      const isCutOff = record.end >= text.length - 1;
      if (!isLast && (isCutOff || record.ranOut)) {
        if (text.length - start <= ROW_CHARACTERS) break;
        if (isCutOff) throw lineTooLong(line);
      }
      if (record.end - start >= COLUMNS) checkRowSize(record.cells, line);
      if (!record.cells.every(isBlank)) rows.push(toRow(record, line, record.end === text.length, dialect));
      line += record.end === lineEnd ? 1 : text.slice(start, record.end).split(LINE_END).length;
      start = record.end + (text[record.end] === '\r' && text[record.end + 1] === '\n' ? 2 : 1);
    }
    pending = text.slice(start);
    return rows;
  };
}

function toRow(record: ParsedRecord, line: number, endsFile: boolean, dialect: Dialect): TableRow {
  const row: TableRow = { line, cells: record.cells };
  if (record.broken) row.doubtful = true;
  if (record.otherReading) row.otherReading = record.otherReading;
  if (endsFile) {
    row.unterminated = true;
    if (dialect.uniform && row.cells.length < (dialect.width ?? 0)) row.doubtful = true;
  }
  return row;
}

/** The next place of `character`, or the text's length. It remembers, so an absent one is searched for once. */
function finder(text: string, character: string): (from: number) => number {
  let found = -1;
  return (from) => {
    if (found < from) {
      found = text.indexOf(character, from);
      if (found < 0) found = text.length;
    }
    return found;
  };
}
