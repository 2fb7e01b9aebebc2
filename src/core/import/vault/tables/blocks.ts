import type { ColumnMapping } from '../../../../shared/columns.ts';
import { UserError } from '../../../../shared/errors.ts';
import { normalisedNames } from '../../table/header.ts';
import { CELLS, tooManyCells } from '../../table/row-limits.ts';
import type { Table, TableRow } from '../../table/table.ts';
import { walkBlocks, type TableKind } from '../../table/walk.ts';
import { tooManyEntries } from '../refusals.ts';
import { isAnotherHeader } from './headers.ts';
import { blockLayout, type Layout } from './layout.ts';

/** The data rows under one header. A table has several where exports or templates were joined end to end. */
interface Block {
  layout: Layout;
  rows: TableRow[];
}

const MOST_BLOCKS = 1000;

/** `main` is the layout that was found for the table, whose header need not be the first. `titles` are lines. */
export async function collectBlocks(
  table: Table,
  main: Layout,
  mapping: ColumnMapping | undefined,
  limit: number,
): Promise<{ blocks: Block[]; titles: number[] }> {
  const isMain = (row: TableRow): boolean => row.line === main.header?.line;
  const logins: TableKind<Layout> = {
    isAnotherHeader: (row, header, layout) =>
      isMain(row) || isAnotherHeader(row, header, layout?.indexes.password),
    layoutOf({ header, mapping }, previous) {
      if (isMain(header)) return main;
      const isSame = normalisedNames(header) === normalisedNames(previous.header);
      return isSame ? previous : blockLayout(header, mapping);
    },
  };
  let block: Block = { layout: main, rows: [] };
  const blocks = [block];
  const titles: number[] = [];
  let [rowCount, cellCount] = [0, 0];
  for await (const [layout, rows] of walkBlocks({ ...table, header: main.header, mapping }, main, logins)) {
    if (layout !== block.layout) {
      block = { layout, rows: [] };
      if (blocks.push(block) > MOST_BLOCKS) throw tooManyTables();
    }
    for (const row of rows) {
      if ((cellCount += row.cells.length) > CELLS) throw tooManyCells();
      if (isTitle(row, block)) titles.push(row.line);
      else if (++rowCount > limit) throw tooManyEntries();
      else block.rows.push(row);
    }
  }
  return { blocks, titles };
}

/** Sorting a sheet can move its header down among the logins, so not every row above it is a title. */
function isTitle(row: TableRow, { layout: { header, indexes, format }, rows }: Block): boolean {
  if (!header) return rows.length === 0 && format.isTitle?.(row) === true;
  if (row.line > header.line) return false;
  const { cells } = row;
  const isLogin = Boolean(cells[indexes.password ?? -1]) && cells.filter(Boolean).length > 1;
  return !(isLogin && cells.length * 2 > header.cells.length);
}

function tooManyTables(): UserError {
  return new UserError(
    'too-many-tables',
    'The file holds more than the limit of 1,000 tables, one below another.',
    'Put the logins under one header, or check that this is the right file.',
  );
}
