import type { ColumnMapping } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { rowsBelow } from '../table/header.ts';
import type { TableRow } from '../table/table.ts';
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
  const reasons = new Set<Reason>();
  let hasCheckable = false;
  let wasReadToEnd = false;

  const parts = tables.map((table) => {
    if (table.header?.cells.length === 0) throw nothingCheckable([]);
    const layout = findLayout(table.sample, table.header, table.mapping);
    for (const code of layoutNotices(layout)) codes.add(code);
    const toRecord = createRecordReader(table.origin, layout, today, codes);
    const read = (rows: TableRow[]): CardRecord[] => {
      const records = rows.map(toRecord);
      hasCheckable ||= records.some(({ value }) => value.form !== 'none');
      if (!hasCheckable)
        for (const { value } of records) if (value.form === 'none') reasons.add(value.reason);
      return records;
    };
    return { table, layout, read };
  });

  for (const { table, read } of parts) read(rowsBelow(table.sample, table.header));
  const [first] = parts;
  if (!first || (!hasCheckable && tables.every(({ isWhole }) => isWhole))) {
    codes.delete('zeroed-digits');
    throw nothingCheckable(reasons, [...codes].map(cardNotice));
  }

  return {
    ...formatOf(first.table),
    columns: first.layout.choice,
    async *batches() {
      let count = 0;
      for (const { table, read } of parts) {
        for await (const rows of table.batches()) {
          count += rows.length;
          if (count > LIMITS.cardRows) throw tooManyRows();
          if (rows.length > 0) yield read(rows);
        }
      }
      wasReadToEnd = true;
    },
    notices() {
      const notices: Notice[] = [...tables.flatMap((table) => table.notices), ...[...codes].map(cardNotice)];
      if (wasReadToEnd && !hasCheckable) {
        const { code, message, remedy } = nothingCheckable(reasons);
        notices.push({ code, text: `${message} ${remedy}` });
      }
      return [...new Map(notices.map((notice) => [notice.code, notice])).values()];
    },
  };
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
