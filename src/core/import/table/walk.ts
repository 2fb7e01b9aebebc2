// The one way through a table, whether it holds logins, cards or addresses: its sheets, their headers, and the blocks
// of a file that was joined from several exports, each under a header of its own.
import type { ColumnMapping } from '../../../shared/columns.ts';
import { rowsLeftOut, type LeftOut } from '../left-out.ts';
import { mappingForBlock, rowsBelow } from './header.ts';
import { SAMPLE_ROWS, type Table, type TableRow } from './table.ts';

/** What is known of a block when its columns have to be worked out. */
export interface BlockStart {
  table: Table;
  header?: TableRow;
  /** The header and the block's first rows. */
  sample: TableRow[];
  /** The user's choice of columns, as it applies under this header. */
  mapping?: ColumnMapping;
}

/** What logins, cards and addresses each bring to the walk. A layout says how to read the rows under one header. */
export interface TableKind<Layout> {
  /** Whether a workbook's sheet has anything to check. */
  holdsItems(table: Table): boolean;
  /** Why a sheet that has not is left out. */
  otherSheets: LeftOut['reason'];
  findHeader(table: Table): TableRow | undefined;
  /** The rows above the header are walked too. Otherwise they are left out as titles. */
  readsAboveHeader?: true;
  /** Whether a row under `header` heads another block. `layout` is absent while that header's sample is taken. */
  isAnotherHeader(row: TableRow, header: TableRow, layout?: Layout): boolean;
  firstLayout(block: BlockStart): Layout;
  /** `first` and `previous` are of the same sheet. */
  laterLayout(block: Required<BlockStart>, earlier: { first: Layout; previous: Layout }): Layout;
}

/** A workbook's sheet, or the one table of another file. */
export interface Sheet<Layout> {
  table: Table;
  header?: TableRow;
  /** The layout of its first block. A sheet that is left out has none. */
  layout?: Layout;
  /** Every row but the headers, in bounded memory, with the layout of its block. A batch may be empty. */
  blocks(): AsyncIterable<[Layout, TableRow[]]>;
}

/** If no sheet holds anything to check, the first is read, so that the refusal can say why. */
export async function layOutSheets<Layout>(
  tables: Table[],
  mapping: ColumnMapping | undefined,
  kind: TableKind<Layout>,
): Promise<{ sheets: Sheet<Layout>[]; leftOut: LeftOut[] }> {
  const holding = tables.length > 1 ? tables.filter((table) => kind.holdsItems(table)) : [];
  const chosen = holding.length > 0 ? holding : tables.slice(0, 1);
  const sheets = tables.map((table): Sheet<Layout> =>
    chosen.includes(table) ? layOut(table, mapping, kind) : { table, async *blocks() {} },
  );
  const leftOut = (kind.readsAboveHeader ? [] : sheets).flatMap(({ table, header }) => {
    const titles = table.sample.map(({ line }) => line).filter((line) => line < (header?.line ?? 0));
    return rowsLeftOut(table.name, titles, 'above-header');
  });
  for (const table of tables.filter((each) => !chosen.includes(each))) {
    const lines: number[] = [];
    for await (const batch of table.batches()) for (const { line } of batch) lines.push(line);
    leftOut.push(...rowsLeftOut(table.name, lines, kind.otherSheets));
  }
  return { sheets, leftOut };
}

function layOut<Layout>(
  table: Table,
  mapping: ColumnMapping | undefined,
  kind: TableKind<Layout>,
): Sheet<Layout> {
  const firstHeader = kind.findHeader(table);
  const first = kind.firstLayout({
    table,
    header: firstHeader,
    sample: blockSample(table.sample, firstHeader, kind),
    mapping,
  });
  const lastLineSkipped = kind.readsAboveHeader ? 0 : (firstHeader?.line ?? 0);

  async function* blocks(): AsyncIterable<[Layout, TableRow[]]> {
    let [header, layout] = [firstHeader, first];
    /** A header near the end of a batch waits, with its rows, until there are enough to judge its columns by. */
    let waiting: TableRow[] = [];

    function* cutAtHeaders(rows: TableRow[], isLast: boolean): Generator<[Layout, TableRow[]]> {
      let start = 0;
      for (let index = 0; header && index < rows.length; index++) {
        const row = rows[index];
        if (!row || !(row.line === firstHeader?.line || kind.isAnotherHeader(row, header, layout))) continue;
        yield [layout, rows.slice(start, index)];
        if (!isLast && rows.length - index <= SAMPLE_ROWS) {
          waiting = rows.slice(index);
          return;
        }
        [header, start] = [row, index + 1];
        const sample = blockSample(rows.slice(index, start + SAMPLE_ROWS), header, kind);
        layout = kind.laterLayout(
          { table, header, sample, mapping: mappingForBlock(mapping, firstHeader, header) },
          { first, previous: layout },
        );
      }
      yield [layout, start > 0 ? rows.slice(start) : rows];
    }

    for await (const batch of table.batches()) {
      const rows = (batch[0]?.line ?? 0) > lastLineSkipped ? batch : rowsBelow(batch, firstHeader);
      yield* cutAtHeaders(waiting.length > 0 ? waiting.splice(0).concat(rows) : rows, false);
    }
    yield* cutAtHeaders(waiting, true);
  }

  return { table, header: firstHeader, layout: first, blocks };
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
