import type { ColumnMapping } from '../../../shared/columns.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import type { CardList, CardRecord } from './card-list.ts';
import { formatOf } from './format-name.ts';
import { findLayout, type Layout } from './layout.ts';
import { cardNotice, nothingCheckable, tooManyRows, type NoticeCode } from './messages.ts';
import { openCardTables } from './open-card-tables.ts';
import { createRecordReader } from './record-reader.ts';

export async function openCardList(
  file: SourceFile,
  { columns, today }: { columns?: ColumnMapping; today: Date },
): Promise<CardList> {
  const tables = await openCardTables(file, columns);
  const codes = new Set<NoticeCode>();
  const parts = tables.map((table) => {
    if (table.header?.cells.length === 0) throw nothingCheckable([], []);
    const layout = findLayout(table.sample, table.header, table.mapping);
    for (const code of layoutNotices(layout)) codes.add(code);
    return { table, layout, toRecord: createRecordReader(table.origin, layout, today, codes) };
  });

  async function* batches(): AsyncIterable<CardRecord[]> {
    let count = 0;
    for (const { table, toRecord } of parts) {
      for await (const rows of table.batches()) {
        count += rows.length;
        if (count > LIMITS.cardRows) throw tooManyRows();
        if (rows.length > 0) yield rows.map(toRecord);
      }
    }
  }

  const [first] = parts;
  const reasons = await reasonsIfNothingCheckable(batches());
  if (!first || reasons) {
    codes.delete('zeroed-digits');
    throw nothingCheckable(reasons ?? [], [...codes].map(cardNotice));
  }
  return {
    ...formatOf(first.table),
    columns: first.layout.choice,
    batches,
    notices() {
      const notices = [...tables.flatMap((table) => table.notices), ...[...codes].map(cardNotice)];
      return [...new Map(notices.map((notice) => [notice.code, notice])).values()];
    },
  };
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
