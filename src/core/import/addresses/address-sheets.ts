import type { ColumnChoice, ColumnMapping } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import { sheetLeftOut, type LeftOut } from '../left-out.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { applyMapping } from '../table/header.ts';
import { openTable, openWorkbook } from '../table/open-table.ts';
import { lineTooLong, ROW_CHARACTERS } from '../table/row-limits.ts';
import { sketchColumns } from '../table/sketch.ts';
import { SAMPLE_ROWS, type Table, type TableRow } from '../table/table.ts';
import { chooseSheets, type BlockStart } from '../table/walk.ts';
import { decodeText } from '../text/decode.ts';
import { findAddressColumns, findAddressHeader, isKnownName } from './address-columns.ts';
import { isMeantAsAddress, splitItems } from './address-line.ts';
import { COLUMNS_LEFT_OUT, notAnAddressList, tooManyAddresses } from './messages.ts';

/** A table, and the columns to read in it. */
export interface Sheet {
  table: Table;
  header?: TableRow;
  indexes: number[];
  choice?: ColumnChoice;
}

/** Room for a header and its titles, so that lines can be counted before the header is known. */
const MOST_LINES = LIMITS.addressRows + SAMPLE_ROWS;

export async function openAddressSheets(
  file: SourceFile,
  mapping: ColumnMapping | undefined,
  notices: Set<Notice>,
  leftOut: LeftOut[],
): Promise<Sheet[]> {
  const { chosen, others } = chooseSheets(
    await openWorkbook(file),
    ({ sample }) => findAddressColumns(sample, findAddressHeader(sample)).length > 0,
  );
  for (const table of others) leftOut.push(...(await sheetLeftOut(table, 'sheets-left-out')));
  return chosen.map((table) => sheetOf(table, mapping, notices));
}

export async function openText(
  file: SourceFile,
  mapping: ColumnMapping | undefined,
  notices: Set<Notice>,
): Promise<Sheet> {
  if ((await sniff(file)) !== 'other') throw notAnAddressList();
  const decoded = await decodeText(file);
  for (const notice of decoded.notices) notices.add(notice);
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
    return sheetOf(await openTable(file), mapping, notices);
  }
  const table: Table = {
    origin: 'text',
    sample,
    async *batches() {
      yield rows;
    },
    notices: [],
  };
  return { table, header: findAddressHeader(sample, mapping), indexes: [0] };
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

function sheetOf(table: Table, mapping: ColumnMapping | undefined, notices: Set<Notice>): Sheet {
  const { sample } = table;
  const header = findAddressHeader(sample, mapping);
  const found = findAddressColumns(sample, header);
  const sketch = (address: number | undefined): ColumnChoice =>
    sketchColumns(sample, header, address === undefined ? {} : { address }, isKnownName);
  const { address } = applyMapping({}, mapping, { sample, header, choice: sketch(found[0]) });
  if (address !== undefined && found.some((index) => index !== address)) notices.add(COLUMNS_LEFT_OUT);
  const indexes = address === undefined ? found : [address];
  return { table, header, indexes, choice: sketch(indexes[0]) };
}

/** The columns to read under a later header. */
export function blockColumns({ header, sample, mapping }: BlockStart): number[] {
  if (header.cells.length === 1) return [0];
  const { address } = applyMapping({}, mapping, { sample, header });
  return address === undefined ? findAddressColumns(sample, header) : [address];
}
