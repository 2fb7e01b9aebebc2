import { prefixOf } from '../../../shared/card-numbers.ts';
import type { ColumnMapping } from '../../../shared/columns.ts';
import { UserError } from '../../../shared/errors.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { mayBeIssued } from '../../scrub.ts';
import { carriedColumns, carriedInBlock, withCarried, type CarriedColumns } from '../carried.ts';
import { leftOutNotice } from '../left-out.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import type { Table, TableRow } from '../table/table.ts';
import { layOutSheets } from '../table/walk.ts';
import { isInBrandRange } from './brand.ts';
import { findCardHeader, holdsCardColumn, isAnotherHeader } from './card-header.ts';
import type { CardList, CardRecord } from './card-list.ts';
import { holdsCardData } from './cell-search.ts';
import { formatNameOf } from './format-name.ts';
import { findLayout, type Layout } from './layout.ts';
import { cardNotice, nothingCheckable, tooManyRows, type NoticeCode } from './messages.ts';
import { openCardTables } from './open-card-tables.ts';
import { createRecordReader } from './record-reader.ts';

/** How to read the rows under one header. */
interface CardBlock {
  table: Table;
  header?: TableRow;
  layout: Layout;
  carried: CarriedColumns;
  toRecord: (row: TableRow) => CardRecord;
}

export async function openCardList(
  file: SourceFile,
  { columns, today }: { columns?: ColumnMapping; today: Date },
): Promise<CardList> {
  const { tables, mapping: chosen } = await openCardTables(file, columns);
  const isJson = tables.some(({ origin }) => origin.startsWith('json'));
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

  function blockOf(
    table: Table,
    header: TableRow | undefined,
    layout: Layout,
    carried: CarriedColumns,
  ): CardBlock {
    for (const code of layoutNotices(layout)) codes.add(code);
    const toRecord = createRecordReader(table, layout, today, codes, isCard, carried);
    return { table, header, layout, carried, toRecord };
  }

  const { sheets, leftOut } = await layOutSheets<CardBlock>(tables, chosen, {
    holdsItems: ({ sample }) => holdsCardColumn(sample, chosen),
    otherSheets: 'sheets-left-out',
    findHeader: ({ sample }) => (isJson ? sample[0] : findCardHeader(sample, chosen)),
    isAnotherHeader: (row, header) => !isJson && isAnotherHeader(row, header),
    firstLayout({ table, header, sample, mapping }) {
      if (header?.cells.length === 0) throw nothingCheckable([], []);
      if (titlesHoldCardData(sample, header)) codes.add('card-data-in-titles');
      const layout = findLayout(sample, header, mapping);
      return blockOf(table, header, layout, carriedColumns(sample, header, columns?.carry, layout.choice));
    },
    laterLayout({ table, header, sample, mapping }, { first }) {
      if (header.cells.join() === first.header?.cells.join()) return first;
      try {
        const layout = findLayout(sample, header, mapping);
        return blockOf(table, header, layout, carriedInBlock(first.carried, sample, header));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return unreadableBlock(first);
      }
    },
  });
  for (const { table } of sheets.filter(({ layout }) => !layout)) {
    for await (const rows of table.batches()) {
      if (rows.some(({ cells }) => cells.some(holdsCardData))) codes.add('card-data-left-out');
    }
  }

  async function* blockRows(): AsyncIterable<[CardBlock, TableRow[]]> {
    for (const sheet of sheets) yield* sheet.blocks();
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
    for await (const [{ toRecord }, rows] of blockRows()) {
      count += rows.length;
      if (count > LIMITS.cardRows) throw tooManyRows();
      let records = rows.map(toRecord);
      if (needsUnbranded && !unbranded) {
        unbranded = await unbrandedPrefixes();
        records = rows.map(toRecord);
      }
      if (records.length > 0) yield records;
    }
  }

  const first = sheets.find(({ layout }) => layout)?.layout;
  const reasons = await reasonsIfNothingCheckable(batches());
  if (!first || reasons) {
    codes.delete('zeroed-digits');
    throw nothingCheckable(reasons ?? [], [...codes].map(cardNotice));
  }
  return {
    formatName: formatNameOf(first.table, first.header),
    columns: withCarried(first.layout.choice, first.carried),
    carry: first.carried.names,
    batches,
    searched: !codes.has('card-data-in-titles') && !codes.has('card-data-left-out'),
    notices() {
      const notices = [
        ...sheets.flatMap(({ table, layout }) => (layout ? table.notices : [])),
        ...[...codes].map(cardNotice),
      ];
      return [
        ...leftOut.map(leftOutNotice),
        ...new Map(notices.map((notice) => [notice.code, notice])).values(),
      ];
    },
  };
}

/** A block whose columns are unclear keeps no ID, since that column may hold anything. */
function unreadableBlock(first: CardBlock): CardBlock {
  const value = { form: 'none', reason: 'unreadable' } as const;
  return { ...first, toRecord: (row) => ({ ...first.toRecord(row), id: '', reference: '', value }) };
}

function titlesHoldCardData(sample: TableRow[], header: TableRow | undefined): boolean {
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
