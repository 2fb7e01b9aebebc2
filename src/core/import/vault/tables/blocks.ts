import { UserError } from '../../../../shared/errors.ts';
import { CELLS, tooManyCells } from '../../table/row-limits.ts';
import type { TableRow } from '../../table/table.ts';
import type { Sheet } from '../../table/walk.ts';
import { tooManyEntries } from '../../refusals.ts';
import type { Layout } from './layout.ts';

/** The data rows under one header. A table has several where exports or templates were joined end to end. */
interface LoginBlock {
  layout: Layout;
  rows: TableRow[];
}

const MOST_BLOCKS = 1000;

/** Gathers whole blocks, since a row's shape is judged against the others. `titles` are the lines left out. */
export async function collectBlocks(
  sheet: Sheet<Layout>,
  limit: number,
): Promise<{ blocks: LoginBlock[]; titles: number[] }> {
  const blocks: LoginBlock[] = [];
  const titles: number[] = [];
  let [rowCount, cellCount] = [0, 0];
  for await (const [layout, rows] of sheet.blocks()) {
    let block = blocks.at(-1);
    if (block?.layout !== layout) {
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
function isTitle(row: TableRow, { layout: { header, indexes, format }, rows }: LoginBlock): boolean {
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
