// The way through a table, whether it holds logins, cards or addresses: its sheets, their headers, and the blocks
// of a file that was joined from several exports, each under a header of its own.
import type { ColumnMapping } from '../../../shared/columns.ts';
import { mappingForBlock, rowsBelow } from './header.ts';
import { SAMPLE_ROWS, type Table, type TableRow } from './table.ts';

export interface HeadedTable {
  header?: TableRow;
  /** The user's choice of columns. */
  mapping?: ColumnMapping;
  /** The rows to walk. */
  batches(): AsyncIterable<TableRow[]>;
}

/** What is known of a later block when its columns have to be worked out. */
export interface BlockStart {
  header: TableRow;
  /** The header and the block's first rows. */
  sample: TableRow[];
  /** The user's choice of columns, found again under this header. */
  mapping: ColumnMapping;
}

/** What logins, cards and addresses each bring to the walk. A layout says how to read the rows under one header. */
export interface TableKind<Layout> {
  /** Whether a row under `header` heads another block. `layout` is absent while that header's sample is taken. */
  isAnotherHeader(row: TableRow, header: TableRow, layout?: Layout): boolean;
  layoutOf(block: BlockStart, previous: Layout): Layout;
}

/** The sheets that hold something to check. If none does, the first is read, so that the refusal can say why. */
export function chooseSheets(
  sheets: Table[],
  holdsItems: (sheet: Table) => boolean,
): { chosen: Table[]; others: Table[] } {
  const holding = sheets.filter(holdsItems);
  const chosen = holding.length > 0 ? holding : sheets.slice(0, 1);
  return { chosen, others: sheets.filter((sheet) => !chosen.includes(sheet)) };
}

/** The table with only the rows below its header to walk, or all of them where it has none. */
export function belowHeader(
  table: Table,
  header: TableRow | undefined,
  mapping: ColumnMapping | undefined,
): Table & HeadedTable {
  async function* batches(): AsyncIterable<TableRow[]> {
    for await (const batch of table.batches()) {
      yield (batch[0]?.line ?? 0) > (header?.line ?? 0) ? batch : rowsBelow(batch, header);
    }
  }
  return { ...table, header, mapping, batches };
}

/** Every row but the headers, in bounded memory, with the layout of its block. A batch may be empty. */
export async function* walkBlocks<Layout>(
  table: HeadedTable,
  first: Layout,
  kind: TableKind<Layout>,
): AsyncIterable<[Layout, TableRow[]]> {
  let { header } = table;
  let layout = first;
  /** A header near the end of a batch waits, with its rows, until there are enough to judge its columns by. */
  let waiting: TableRow[] = [];

  function* cutAtHeaders(rows: TableRow[], isLast: boolean): Generator<[Layout, TableRow[]]> {
    let start = 0;
    for (let index = 0; header && index < rows.length; index++) {
      const row = rows[index];
      if (!row || !kind.isAnotherHeader(row, header, layout)) continue;
      yield [layout, rows.slice(start, index)];
      if (!isLast && rows.length - index <= SAMPLE_ROWS) {
        waiting = rows.slice(index);
        return;
      }
      [header, start] = [row, index + 1];
      const sample = blockSample(rows.slice(index, start + SAMPLE_ROWS), header, kind);
      const mapping = mappingForBlock(table.mapping, table.header, header);
      layout = kind.layoutOf({ header, sample, mapping }, layout);
    }
    yield [layout, start > 0 ? rows.slice(start) : rows];
  }

  for await (const batch of table.batches()) {
    yield* cutAtHeaders(waiting.length > 0 ? waiting.splice(0).concat(batch) : batch, false);
  }
  yield* cutAtHeaders(waiting, true);
}

/** The rows as far as the next header below `header`. */
export function blockSample(
  rows: TableRow[],
  header: TableRow | undefined,
  kind: Pick<TableKind<never>, 'isAnotherHeader'>,
): TableRow[] {
  const next = rows.findIndex((row) => header && row.line > header.line && kind.isAnotherHeader(row, header));
  return next < 0 ? rows : rows.slice(0, next);
}
