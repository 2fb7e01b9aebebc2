import type { ColumnChoice, ColumnMapping } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import { carriedColumns, carriedInBlock, withCarried, type CarriedColumns } from '../carried.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { applyMapping } from '../table/header.ts';
import { isWorkbook, openWorkbook } from '../table/open-table.ts';
import { sketchColumns } from '../table/sketch.ts';
import type { TableRow } from '../table/table.ts';
import { layOutSheets, type BlockStart } from '../table/walk.ts';
import { garblingNotices } from '../text/garbled.ts';
import { mentionsSecret } from '../vocabulary.ts';
import {
  findAddressColumns,
  findAddressHeader,
  isAnotherHeader,
  isNameInAddressList,
} from './address-columns.ts';
import { readAddressLine } from './address-line.ts';
import type { AddressList, AddressRecord, AddressValue } from './address-list.ts';
import { openAddressText } from './address-text.ts';
import {
  ADDRESSES_ELSEWHERE,
  COLUMNS_LEFT_OUT,
  LIST_BYTES,
  noAddresses,
  PASSWORDS_DROPPED,
  tooManyAddresses,
} from './messages.ts';

/** The columns to read under one header. */
interface AddressLayout {
  indexes: number[];
  secretColumns: number[];
  choice?: ColumnChoice;
  carried: CarriedColumns;
}

export async function openAddressList(
  file: SourceFile,
  { columns }: { columns?: ColumnMapping } = {},
): Promise<AddressList> {
  if (file.size > LIST_BYTES) throw tooManyAddresses();
  const inWorkbook = await isWorkbook(file);
  const { tables, isPlainList } = inWorkbook
    ? { tables: await openWorkbook(file), isPlainList: false }
    : await openAddressText(file, columns);
  const notices = new Set(inWorkbook ? [] : tables[0]?.notices);

  /** The first sheet's layout, which names the carried columns for the whole file. */
  let lead: AddressLayout | undefined;
  const { sheets, leftOut } = await layOutSheets<AddressLayout>(tables, columns, {
    holdsItems: ({ sample }) => findAddressColumns(sample, findAddressHeader(sample)).length > 0,
    otherSheets: 'sheets-left-out',
    findHeader: ({ sample }) => findAddressHeader(sample, columns),
    isAnotherHeader,
    firstLayout(block) {
      const { sample, header } = block;
      const { indexes, choice } = isPlainList ? { indexes: [0] } : columnsOf(block, notices);
      const carried =
        lead && header
          ? carriedInBlock(lead.carried, sample, header)
          : carriedColumns(sample, header, columns?.carry, choice);
      const layout = { indexes, secretColumns: secretColumnsOf(header), carried };
      lead ??= { ...layout, choice };
      return layout;
    },
    laterLayout: (block, { first }) => ({
      indexes: block.header.cells.length === 1 ? [0] : columnsOf(block, notices).indexes,
      secretColumns: secretColumnsOf(block.header),
      carried: carriedInBlock(first.carried, block.sample, block.header),
    }),
  });
  if (!lead) throw noAddresses();

  const records: AddressRecord[] = [];
  let row = 0;
  for (const sheet of sheets) {
    for await (const [layout, rows] of sheet.blocks()) {
      for (const tableRow of rows) {
        row++;
        for (const value of readRow(tableRow, layout, notices))
          records.push({
            row,
            line: tableRow.line,
            sheet: sheet.table.name,
            value,
            carried: layout.carried.read(tableRow),
          });
      }
      if (records.length > LIMITS.addressRows) throw tooManyAddresses();
    }
  }
  if (records.every(({ value }) => value.form === 'none')) throw noAddresses();
  const addresses = records.map(({ value }) => (value.form === 'address' ? value.address : ''));
  return {
    formatName: inWorkbook ? 'Address list (Excel workbook)' : 'Address list (text)',
    columns: lead.choice && withCarried(lead.choice, lead.carried),
    carry: lead.carried.names,
    records,
    leftOut,
    notices: [...notices, ...(await garblingNotices(file, addresses))],
  };
}

/** The column that the user chose, or else every column of addresses. */
function columnsOf(
  { sample, header, mapping }: BlockStart,
  notices: Set<Notice>,
): Pick<AddressLayout, 'indexes' | 'choice'> {
  const found = findAddressColumns(sample, header);
  const sketch = (address: number | undefined): ColumnChoice =>
    sketchColumns(sample, header, address === undefined ? {} : { address }, isNameInAddressList);
  const { address } = applyMapping({}, mapping, { sample, header, choice: sketch(found[0]) });
  if (address !== undefined && found.some((index) => index !== address)) notices.add(COLUMNS_LEFT_OUT);
  const indexes = address === undefined ? found : [address];
  return { indexes, choice: sketch(indexes[0]) };
}

function secretColumnsOf(header: TableRow | undefined): number[] {
  return header?.cells.flatMap((name, index) => (mentionsSecret(name) ? index : [])) ?? [];
}

function readRow(
  { cells, doubtful }: TableRow,
  { indexes, secretColumns }: AddressLayout,
  notices: Set<Notice>,
): AddressValue[] {
  if (doubtful) return [{ form: 'none', reason: 'doubtful-quoting' }];
  const lines = indexes.flatMap((index) => cells[index]?.split(/[\r\n]+/) ?? []).map(readAddressLine);
  if (lines.some(({ isCombo }) => isCombo)) notices.add(PASSWORDS_DROPPED);
  const values = lines.flatMap((line) => line.values);
  const isElsewhere = (cell: string, index: number): boolean =>
    !indexes.includes(index) &&
    cell.includes('@') &&
    !secretColumns.includes(index) &&
    readAddressLine(cell).values.some(({ form }) => form === 'address');
  if (!notices.has(ADDRESSES_ELSEWHERE) && !notices.has(COLUMNS_LEFT_OUT) && cells.some(isElsewhere))
    notices.add(ADDRESSES_ELSEWHERE);
  if (values.length > 0) return values;
  // An address in another column means that the row's cells are out of place.
  return [
    { form: 'none', reason: cells.some((cell) => cell.includes('@')) ? 'invalid-address' : 'no-address' },
  ];
}
