import { prefixOf } from '../../../shared/card-numbers.ts';
import type { ColumnMapping } from '../../../shared/columns.ts';
import { UserError } from '../../../shared/errors.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { mayBeIssued } from '../../scrub.ts';
import { carriedColumns, carriedInBlock, withCarried, type CarriedColumns } from '../carried.ts';
import { leftOutNotice, sheetLeftOut, titlesLeftOut } from '../left-out.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import type { TableRow } from '../table/table.ts';
import { blockSample, walkBlocks, type BlockStart } from '../table/walk.ts';
import { isInBrandRange } from './brand.ts';
import { isAnotherHeader } from './card-header.ts';
import type { CardList, CardRecord } from './card-list.ts';
import type { CardTable } from './card-table.ts';
import { holdsCardData } from './cell-search.ts';
import { formatNameOf } from './format-name.ts';
import { findLayout, type Layout } from './layout.ts';
import { cardNotice, nothingCheckable, tooManyRows, type NoticeCode } from './messages.ts';
import { openCardTables } from './open-card-tables.ts';
import { createRecordReader } from './record-reader.ts';

/** The rows under one header, and how to read them. */
interface Block {
  table: CardTable;
  layout: Layout;
  carried: CarriedColumns;
  toRecord: (row: TableRow) => CardRecord;
}

export async function openCardList(
  file: SourceFile,
  { columns, today }: { columns?: ColumnMapping; today: Date },
): Promise<CardList> {
  const { tables, others } = await openCardTables(file, columns);
  const codes = new Set<NoticeCode>();
  /** The first 8 digits of the file's cards that are in no brand's range. Read only when an ID may be one. */
  let unbranded: Set<number> | undefined;
  let needsUnbranded = false;

  /** A gateway's numeric token passes the Luhn check one time in ten, and the merchant needs it. */
  function isCard(digits: string, groups: string[]): boolean {
    if (!mayBeIssued(digits)) return false;
    if (isInBrandRange(digits) || groups.length > 1) return true;
    needsUnbranded = true;
    return unbranded?.has(prefixOf(digits)) ?? true;
  }

  function blockOf(table: CardTable, layout: Layout, carried: CarriedColumns): Block {
    for (const code of layoutNotices(layout)) codes.add(code);
    return {
      table,
      layout,
      carried,
      toRecord: createRecordReader(table.origin, layout, today, codes, isCard, carried),
    };
  }

  const firstBlocks = tables.map((table) => {
    if (table.header?.cells.length === 0) throw nothingCheckable([], []);
    if (titlesHoldCardData(table)) codes.add('card-data-in-titles');
    const sample = blockSample(table.sample, table.header, {
      isAnotherHeader: (row) => isAnotherHeader(row, table),
    });
    const layout = findLayout(sample, table.header, table.mapping);
    return blockOf(table, layout, carriedColumns(sample, table.header, columns?.carry, layout.choice));
  });
  const leftOut = tables.flatMap((table) => titlesLeftOut(table, table.header));
  for (const sheet of others) {
    leftOut.push(...(await sheetLeftOut(sheet, 'sheets-left-out')));
    for await (const rows of sheet.batches()) {
      if (rows.some(({ cells }) => cells.some(holdsCardData))) codes.add('card-data-left-out');
    }
  }

  /** A block whose columns are unclear keeps no ID, since that column may hold anything. */
  function laterBlock(first: Block, { header, sample, mapping }: BlockStart): Block {
    const { table } = first;
    if (header.cells.join() === table.header?.cells.join()) return first;
    try {
      return blockOf(
        table,
        findLayout(sample, header, mapping),
        carriedInBlock(first.carried, sample, header),
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const toRecord = (row: TableRow): CardRecord => ({
        ...first.toRecord(row),
        id: '',
        reference: '',
        value: { form: 'none', reason: 'unreadable' },
      });
      return { ...first, toRecord };
    }
  }

  async function* blockRows(): AsyncIterable<[Block, TableRow[]]> {
    for (const first of firstBlocks) {
      yield* walkBlocks(first.table, first, {
        isAnotherHeader: (row) => isAnotherHeader(row, first.table),
        layoutOf: (start) => laterBlock(first, start),
      });
    }
  }

  async function unbrandedPrefixes(): Promise<Set<number>> {
    const prefixes = new Set<number>();
    for await (const [{ layout, toRecord }, rows] of blockRows()) {
      const unknown = rows.filter(({ cells }) => !isInBrandRange(cells[layout.roles.number ?? -1] ?? ''));
      for (const { value } of unknown.map(toRecord)) {
        if (value.form === 'truncated') prefixes.add(prefixOf(value.first8));
        if (value.form === 'full' && !isInBrandRange(value.digits)) prefixes.add(prefixOf(value.digits));
      }
    }
    return prefixes;
  }

  async function* batches(): AsyncIterable<CardRecord[]> {
    let count = 0;
    for await (const [{ table, toRecord }, rows] of blockRows()) {
      count += rows.length;
      if (count > LIMITS.cardRows) throw tooManyRows();
      let records = rows.map(toRecord);
      if (needsUnbranded && !unbranded) {
        unbranded = await unbrandedPrefixes();
        records = rows.map(toRecord);
      }
      if (!table.origin.startsWith('json')) {
        records.forEach((record, index) => {
          record.line = rows[index]?.line;
          record.sheet = table.name;
        });
      }
      if (records.length > 0) yield records;
    }
  }

  const [first] = firstBlocks;
  const reasons = await reasonsIfNothingCheckable(batches());
  if (!first || reasons) {
    codes.delete('zeroed-digits');
    throw nothingCheckable(reasons ?? [], [...codes].map(cardNotice));
  }
  return {
    formatName: formatNameOf(first.table),
    columns: withCarried(first.layout.choice, first.carried),
    carry: first.carried.names,
    batches,
    searched: !codes.has('card-data-in-titles') && !codes.has('card-data-left-out'),
    notices() {
      const notices = [...tables.flatMap((table) => table.notices), ...[...codes].map(cardNotice)];
      return [
        ...leftOut.map(leftOutNotice),
        ...new Map(notices.map((notice) => [notice.code, notice])).values(),
      ];
    },
  };
}

function titlesHoldCardData({ sample, header }: CardTable): boolean {
  return sample.some(({ line, cells }) => line <= (header?.line ?? 0) && cells.some(holdsCardData));
}

/** Reads only as far as the first card that can be checked. */
async function reasonsIfNothingCheckable(
  batches: AsyncIterable<CardRecord[]>,
): Promise<Set<Reason> | undefined> {
  const reasons = new Set<Reason>();
  for await (const batch of batches) {
    for (const { value } of batch) {
      if (value.form !== 'none') return undefined;
      reasons.add(value.reason);
    }
  }
  return reasons;
}

function layoutNotices({
  precision,
  holdsTokens,
  tokenColumns,
  leavesCardsOut,
  roles,
}: Layout): NoticeCode[] {
  const codes: NoticeCode[] = [];
  if (precision.text === 'zeroed' || precision.stored === 'zeroed') codes.push('zeroed-digits');
  if (holdsTokens && tokenColumns.includes(roles.number ?? -1)) codes.push('card-shaped-tokens');
  if (leavesCardsOut) codes.push('other-card-column');
  return codes;
}
