import { UserError } from '../../../shared/errors.ts';
import type { SourceFile } from '../source-file.ts';
import { detectEncoding, textChunks } from '../text/decode.ts';
import { detectDialect, withoutSeparatorLine } from './dialect.ts';
import type { Dialect } from './record.ts';
import { createRowReader } from './row-reader.ts';
import { type Table, type TableRow, takeSample } from './table.ts';
import { isWorkbook, openWorkbook, type WorkbookOptions } from './workbook/open-workbook.ts';

export { isWorkbook, openWorkbook };

export type TableOptions = Pick<Dialect, 'backslashes'>;

const HEAD_CHARACTERS = 64 * 1024;

/** Each sheet of a workbook that has rows, or the one table of a text file. */
export async function openTables(
  file: SourceFile,
  options: WorkbookOptions = {},
): Promise<(Table & { name?: string })[]> {
  return (await isWorkbook(file)) ? openWorkbook(file, options) : [await openTable(file)];
}

export async function openTable(file: SourceFile, options: TableOptions = {}): Promise<Table> {
  const encoding = await detectEncoding(file);
  const head = await readHead(textChunks(file, encoding));
  const dialect = { ...detectDialect(head, head.length < HEAD_CHARACTERS), ...options };

  async function* batches(): AsyncIterable<TableRow[]> {
    const reader = createRowReader(dialect);
    let isFirst = true;
    for await (const chunk of textChunks(file, encoding)) {
      const rows = reader.read(isFirst ? withoutSeparatorLine(chunk) : chunk, false);
      isFirst = false;
      if (rows.length > 0) yield rows;
    }
    const rows = reader.read('', true);
    if (rows.length > 0) yield rows;
  }

  const sample = await takeSample(batches());
  if (sample.length === 0) {
    throw new UserError(
      'empty-file',
      'The file is empty apart from blank lines.',
      'Export it again, and let the export finish first.',
    );
  }
  return { origin: 'text', sample, batches, notices: encoding.notices };
}

async function readHead(chunks: AsyncIterable<string>): Promise<string> {
  let head = '';
  for await (const chunk of chunks) {
    head += chunk;
    if (head.length >= HEAD_CHARACTERS) break;
  }
  return head.slice(0, HEAD_CHARACTERS);
}
