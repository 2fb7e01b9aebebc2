import type { Dialect } from './record.ts';
import { createRowReader } from './row-reader.ts';
import { type Table, type TableRow, takeSample } from './table.ts';

/** The rows of text that arrives in pieces. `chunks` starts again from the beginning each time. */
export async function textTable(
  chunks: () => AsyncIterable<string>,
  dialect: Dialect,
): Promise<Pick<Table, 'sample' | 'batches' | 'separator'>> {
  async function* batches(): AsyncIterable<TableRow[]> {
    const read = createRowReader(dialect);
    for await (const chunk of chunks()) {
      const rows = read(chunk, false);
      if (rows.length > 0) yield rows;
    }
    const rows = read('', true);
    if (rows.length > 0) yield rows;
  }
  return { sample: await takeSample(batches()), batches, separator: dialect.separator };
}
