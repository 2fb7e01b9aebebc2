import type { ColumnMapping } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import { carriedColumns, carriedInBlock, withCarried, type CarriedColumns } from '../carried.ts';
import { titlesLeftOut, type LeftOut } from '../left-out.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { isWorkbook } from '../table/open-table.ts';
import type { TableRow } from '../table/table.ts';
import { belowHeader, walkBlocks, type TableKind } from '../table/walk.ts';
import { garblingNotices } from '../text/garbled.ts';
import { isAnotherHeader } from './address-columns.ts';
import { readAddressLine } from './address-line.ts';
import type { AddressList, AddressRecord, AddressValue } from './address-list.ts';
import { blockColumns, openAddressSheets, openText } from './address-sheets.ts';
import { LIST_BYTES, noAddresses, PASSWORDS_DROPPED, tooManyAddresses } from './messages.ts';

/** The columns to read under one header. */
interface AddressLayout {
  indexes: number[];
  carried: CarriedColumns;
}

export async function openAddressList(
  file: SourceFile,
  { columns }: { columns?: ColumnMapping } = {},
): Promise<AddressList> {
  if (file.size > LIST_BYTES) throw tooManyAddresses();
  const notices = new Set<Notice>();
  const leftOut: LeftOut[] = [];
  const inWorkbook = await isWorkbook(file);
  const sheets = inWorkbook
    ? await openAddressSheets(file, columns, notices, leftOut)
    : [await openText(file, columns, notices)];

  const [first] = sheets;
  if (!first) throw noAddresses();
  const firstCarried = carriedColumns(first.table.sample, first.header, columns?.carry, first.choice);
  const kind: TableKind<AddressLayout> = {
    isAnotherHeader,
    layoutOf: (block) => ({
      indexes: blockColumns(block),
      carried: carriedInBlock(firstCarried, block.sample, block.header),
    }),
  };
  const records: AddressRecord[] = [];
  let row = 0;
  for (const sheet of sheets) {
    const { table, header } = sheet;
    const layout = {
      indexes: sheet.indexes,
      carried:
        sheet !== first && header
          ? carriedInBlock(firstCarried, table.sample, header)
          : carriedColumns(table.sample, header, columns?.carry, sheet.choice),
    };
    leftOut.push(...titlesLeftOut(table, header));
    const blocks = walkBlocks(belowHeader(table, header, columns), layout, kind);
    for await (const [{ indexes, carried }, rows] of blocks) {
      for (const tableRow of rows) {
        row++;
        for (const value of readRow(tableRow, indexes, notices))
          records.push({
            row,
            line: tableRow.line,
            sheet: table.name,
            value,
            carried: carried.read(tableRow),
          });
      }
      if (records.length > LIMITS.addressRows) throw tooManyAddresses();
    }
  }
  if (records.every(({ value }) => value.form === 'none')) throw noAddresses();
  const addresses = records.map(({ value }) => (value.form === 'address' ? value.address : ''));
  return {
    formatId: inWorkbook ? 'addresses-xlsx' : 'addresses-text',
    formatName: inWorkbook ? 'Address list (Excel workbook)' : 'Address list (text)',
    columns: first.choice && withCarried(first.choice, firstCarried),
    carry: firstCarried.names,
    records,
    leftOut,
    notices: [...notices, ...(await garblingNotices(file, addresses))],
  };
}

function readRow({ cells, doubtful }: TableRow, indexes: number[], notices: Set<Notice>): AddressValue[] {
  if (doubtful) return [{ form: 'none', reason: 'doubtful-quoting' }];
  const lines = indexes.flatMap((index) => cells[index]?.split(/[\r\n]+/) ?? []).map(readAddressLine);
  if (lines.some(({ isCombo }) => isCombo)) notices.add(PASSWORDS_DROPPED);
  const values = lines.flatMap((line) => line.values);
  if (values.length > 0) return values;
  // An address in another column means that the row's cells are out of place.
  return [
    { form: 'none', reason: cells.some((cell) => cell.includes('@')) ? 'invalid-address' : 'no-address' },
  ];
}
