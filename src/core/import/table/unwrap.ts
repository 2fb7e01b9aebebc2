import { detectDialect } from './dialect.ts';
import { looksLikeData } from './header.ts';
import type { Dialect } from './record.ts';
import { SAMPLE_ROWS, type Table, type TableRow } from './table.ts';
import { textTable } from './text-table.ts';

/**
 * A spreadsheet that expects semicolons puts each line of a comma-separated file into one cell, and the other
 * way round. This gives back the table that is inside such a sheet, and any other table as it is.
 */
export async function unwrap<Opened extends Table>(
  table: Opened,
  options: Pick<Dialect, 'backslashes'> = {},
): Promise<Opened> {
  const [first = '', ...rest] = table.sample[0]?.cells ?? [];
  const isNames = /^"?\p{L}[\p{L}\p{M}\d ,;"_.()/-]*$/u.test(first) && !looksLikeData(first);
  if (!isNames || rest.some(Boolean)) return table;

  // The spreadsheet split a line wherever a value held the separator that it expected.
  const [inner, expected] = first.includes(';') ? [';', ','] : [',', ';'];
  const outer = table.separator || expected;
  if (!first.includes(inner) || outer === inner) return table;
  const head = rejoiner(outer)(table.sample);
  const dialect = detectDialect(head, table.sample.length < SAMPLE_ROWS);
  if (dialect.separator !== inner || !isMostlyInFirstCell(table.sample, inner)) return table;

  async function* chunks(): AsyncIterable<string> {
    const rejoin = rejoiner(outer);
    for await (const batch of table.batches()) yield rejoin(batch);
  }
  return { ...table, ...(await textTable(chunks, { ...dialect, ...options })) };
}

/** Tells a wrapped file from a table whose title holds a comma. */
function isMostlyInFirstCell(sample: TableRow[], separator: string): boolean {
  const wrapped = sample.filter(({ cells }) => cells[0]?.includes(separator));
  return wrapped.length * 2 > sample.length;
}

/** Writes rows as the lines that they were made from, each on its own line number. */
function rejoiner(separator: string): (rows: TableRow[]) => string {
  let next = 1;
  return (rows) =>
    rows
      .map(({ cells, line, unterminated }) => {
        const gap = '\n'.repeat(Math.max(0, line - next));
        const text = cells.slice(0, cells.findLastIndex(Boolean) + 1).join(separator);
        next = Math.max(line, next) + text.split('\n').length;
        return `${gap}${text}${unterminated ? '' : '\n'}`;
      })
      .join('');
}
