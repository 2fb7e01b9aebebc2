import { UserError } from '../../../shared/errors.ts';
import type { SourceFile } from '../source-file.ts';
import { detectEncoding, textChunks } from '../text/decode.ts';
import { detectDialect, withoutSeparatorLine } from './dialect.ts';
import type { Dialect } from './record.ts';
import type { Table } from './table.ts';
import { textTable } from './text-table.ts';
import { unwrap } from './unwrap.ts';
import { isWorkbook, openSheets, type WorkbookOptions } from './workbook/open-workbook.ts';

export { isWorkbook };

export type TableOptions = Pick<Dialect, 'backslashes'>;

const HEAD_CHARACTERS = 64 * 1024;

/** Each sheet of a workbook that has rows, or the one table of a text file. */
export async function openTables(file: SourceFile, options: WorkbookOptions = {}): Promise<Table[]> {
  return (await isWorkbook(file)) ? openWorkbook(file, options) : [await openTable(file)];
}

export async function openWorkbook(file: SourceFile, options: WorkbookOptions = {}): Promise<Table[]> {
  return Array.fromAsync(await openSheets(file, options), (sheet) => unwrap(sheet));
}

export async function openTable(file: SourceFile, options: TableOptions = {}): Promise<Table> {
  const encoding = await detectEncoding(file);
  const head = await readHead(textChunks(file, encoding));
  const dialect = detectDialect(head, head.length < HEAD_CHARACTERS);

  async function* chunks(): AsyncIterable<string> {
    let isFirst = true;
    for await (const chunk of textChunks(file, encoding)) {
      yield isFirst ? withoutSeparatorLine(chunk) : chunk;
      isFirst = false;
    }
  }

  const rows = await textTable(chunks, { ...dialect, ...options });
  if (rows.sample.every(({ cells }) => /^[\s,;]*$/.test(cells.join('')))) {
    throw new UserError(
      'empty-file',
      'The file is empty apart from blank lines.',
      'Export it again, and let the export finish first.',
    );
  }
  return unwrap<Table>({ origin: 'text', ...rows, notices: encoding.notices }, options);
}

async function readHead(chunks: AsyncIterable<string>): Promise<string> {
  let head = '';
  for await (const chunk of chunks) {
    head += chunk;
    if (head.length >= HEAD_CHARACTERS) break;
  }
  return head.slice(0, HEAD_CHARACTERS);
}
