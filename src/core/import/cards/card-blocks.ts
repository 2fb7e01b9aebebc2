// Card exports that were joined end to end repeat their header, and not always with the same columns.
import { normaliseHeader, sharedNames } from '../table/header.ts';
import { SAMPLE_ROWS, type TableRow } from '../table/table.ts';
import type { CardTable } from './card-table.ts';
import { isKnownName, kindOfName } from './column-names.ts';

export interface BlockBatch {
  /** Set on the first batch of a later block, which has enough rows to judge its columns by. */
  header?: TableRow;
  rows: TableRow[];
}

/** The rows below the table's header, cut at each further header. */
export async function* blockBatches(table: CardTable): AsyncIterable<BlockBatch> {
  let batch: BlockBatch = { rows: [] };
  for await (const rows of table.batches()) {
    for (const row of rows) {
      if (isAnotherHeader(row, table)) {
        if (batch.rows.length > 0) yield batch;
        batch = { header: row, rows: [] };
      } else batch.rows.push(row);
    }
    if (batch.header && batch.rows.length < SAMPLE_ROWS) continue;
    yield batch;
    batch = { rows: [] };
  }
  if (batch.rows.length > 0) yield batch;
}

/** The part of the sample that belongs to the first header. */
export function firstBlock(table: CardTable): TableRow[] {
  const { sample, header } = table;
  const next = sample.findIndex((row) => row.line > (header?.line ?? 0) && isAnotherHeader(row, table));
  return next < 0 ? sample : sample.slice(0, next);
}

function isAnotherHeader(row: TableRow, { header, origin }: CardTable): boolean {
  if (!header || origin.startsWith('json') || row.cells.some((cell) => /\d{4}|@/.test(cell))) return false;
  if (sharedNames(row.cells, header) > 1) return true;
  const known = new Set(row.cells.map(normaliseHeader).filter(isKnownName)).size;
  return row.cells.some((cell) => kindOfName(cell) === 'number') && known >= Math.min(2, header.cells.length);
}
