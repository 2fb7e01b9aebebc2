import type { ColumnMapping } from '../../../shared/columns.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { openTable } from '../table/open-table.ts';
import { lineTooLong, ROW_CHARACTERS } from '../table/row-limits.ts';
import { SAMPLE_ROWS, type Table, type TableRow } from '../table/table.ts';
import { decodeText } from '../text/decode.ts';
import { findAddressHeader } from './address-columns.ts';
import { isMeantAsAddress, splitItems } from './address-line.ts';
import { notAnAddressList, tooManyAddresses } from './messages.ts';

/** The limit on rows, with room for a header and its titles, so that lines can be counted before the header is known. */
const MOST_LINES = LIMITS.addressRows + SAMPLE_ROWS;

/** A text file of addresses. In a plain list, each whole line is one cell. */
export async function openAddressText(
  file: SourceFile,
  mapping: ColumnMapping | undefined,
): Promise<{ tables: Table[]; isPlainList: boolean }> {
  if ((await sniff(file)) !== 'other') throw notAnAddressList();
  const decoded = await decodeText(file);
  const rows: TableRow[] = [];
  let line = 1;
  for (const [text] of decoded.text.matchAll(/[^\r\n]+|\r\n?|\n/g)) {
    if (text.length > ROW_CHARACTERS) throw lineTooLong(line);
    if (/^[\r\n]/.test(text)) line++;
    else if (/[^\s,;"]/.test(text) && rows.push({ line, cells: [text] }) > MOST_LINES)
      throw tooManyAddresses();
  }

  const sample = rows.slice(0, SAMPLE_ROWS);
  if (mapping?.roles?.address || mapping?.carry?.length || isTabular(sample.flatMap((row) => row.cells))) {
    return { tables: [await openTable(file)], isPlainList: false };
  }
  const table: Table = {
    origin: 'text',
    sample,
    async *batches() {
      yield rows;
    },
    notices: decoded.notices,
  };
  return { tables: [table], isPlainList: true };
}

/** In a table the cells beside an address are other things. In a list every item is meant as an address. */
function isTabular(lines: string[]): boolean {
  const rows = lines.map((line, index) => ({ line: index + 1, cells: splitItems(line) }));
  if (/^"?sep=/i.test(lines[0] ?? '') || (findAddressHeader(rows)?.cells.length ?? 0) > 1) return true;
  const withAddress = rows.filter(({ cells }) => cells.some(isMeantAsAddress));
  const mixed = withAddress.filter(
    ({ cells }) =>
      !/@[^:]*:/.test(cells[0] ?? '') &&
      cells.some((cell) => !isMeantAsAddress(cell) || cell.includes('@') !== cells[0]?.includes('@')),
  );
  return rows.length > 1 && mixed.length * 2 > withAddress.length;
}
