import type { ColumnMapping } from '../../../shared/columns.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { dataBatches } from '../table/header.ts';
import { isWorkbook, openTable, openWorkbook } from '../table/open-table.ts';
import type { Table } from '../table/table.ts';
import { findCardHeader } from './card-header.ts';
import type { CardTable } from './card-table.ts';
import { kindOfName } from './column-names.ts';
import { cardShape } from './column-profile.ts';
import { openJsonTable } from './json-table.ts';
import { jsonLayout } from './json-values.ts';
import { cardNotice, notACardList, tooManyRows } from './messages.ts';
import { untangled } from './pasted-text.ts';

const LF = 10;
const CR = 13;

/** The file's one table, or each sheet of a workbook that holds cards. */
export async function openCardTables(file: SourceFile, mapping?: ColumnMapping): Promise<CardTable[]> {
  if (await isWorkbook(file))
    return cardSheets((await openWorkbook(file)).map((sheet) => cardTable(sheet, mapping)));
  const container = await sniff(file);
  if (container !== 'json' && container !== 'other') throw notACardList();

  const layout = (await jsonLayout(file)) ?? (container === 'json' ? 'json' : undefined);
  if (layout === 'json-lines') await refuseLongFile(file, 0);
  if (layout) return [await openJsonTable(file, layout, mapping)];
  const table = cardTable(await untangled(await openTable(file), mapping), mapping);
  await refuseLongFile(file, table.header?.line ?? 0);
  return [table];
}

function cardTable(table: Table, mapping: ColumnMapping | undefined): CardTable {
  const { origin, sample, notices } = table;
  const header = findCardHeader(sample, mapping);
  return { origin, header, sample, mapping, batches: () => dataBatches(table, header), notices };
}

function cardSheets(sheets: CardTable[]): CardTable[] {
  const withCards = sheets.filter(
    ({ header, sample }) =>
      header?.cells.some((name) => ['number', 'last4'].includes(kindOfName(name) ?? '')) ||
      sample.some((row) => row.cells.some(cardShape)),
  );
  if (withCards.length === sheets.length) return sheets;
  if (withCards.length === 0) return sheets.slice(0, 1);
  return withCards.map((sheet) => ({ ...sheet, notices: [...sheet.notices, cardNotice('sheets-left-out')] }));
}

/** Counts lines without parsing them, so that the refusal comes before any work. */
async function refuseLongFile(file: SourceFile, headerLines: number): Promise<void> {
  if (file.size < LIMITS.cardRows * 2) return;
  let lines = 0;
  for await (const chunk of file.chunks()) {
    const lineEnd = chunk.includes(LF) ? LF : CR;
    for (
      let start = 0, end = chunk.indexOf(lineEnd);
      end >= 0;
      start = end + 1, end = chunk.indexOf(lineEnd, start)
    ) {
      const isEmpty = start > 0 && end - start <= (chunk[start] === CR ? 1 : 0);
      if (!isEmpty) lines++;
    }
    if (lines - headerLines > LIMITS.cardRows) throw tooManyRows();
  }
}
