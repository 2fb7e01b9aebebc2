import type { ColumnMapping } from '../../../shared/columns.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { isWorkbook, openTable, openWorkbook } from '../table/open-table.ts';
import type { Table } from '../table/table.ts';
import { belowHeader, chooseSheets } from '../table/walk.ts';
import { findCardHeader } from './card-header.ts';
import type { CardTable } from './card-table.ts';
import { kindOfName } from './column-names.ts';
import { cardShape } from './column-profile.ts';
import { openJsonTable } from './json-table.ts';
import { jsonLayout } from './json-values.ts';
import { notACardList, tooManyRows } from './messages.ts';
import { splitPastedText } from './pasted-text.ts';

const LF = 10;
const CR = 13;

/** The file's one table, or each sheet of a workbook that holds cards. `others` are the remaining sheets. */
export async function openCardTables(
  file: SourceFile,
  mapping?: ColumnMapping,
): Promise<{ tables: CardTable[]; others: Table[] }> {
  if (await isWorkbook(file)) return cardSheets(await openWorkbook(file), mapping);
  const container = await sniff(file);
  if (container !== 'json' && container !== 'other') throw notACardList();

  const layout = (await jsonLayout(file)) ?? (container === 'json' ? 'json' : undefined);
  if (layout === 'json-lines') await refuseLongFile(file, 0);
  if (layout) return { tables: [await openJsonTable(file, layout, mapping)], others: [] };
  const table = cardTable(await splitPastedText(await openTable(file), mapping), mapping);
  await refuseLongFile(file, table.header?.line ?? 0);
  return { tables: [table], others: [] };
}

function cardTable(table: Table, mapping: ColumnMapping | undefined): CardTable {
  return belowHeader(table, findCardHeader(table.sample, mapping), mapping);
}

function cardSheets(sheets: Table[], mapping?: ColumnMapping): { tables: CardTable[]; others: Table[] } {
  const namesCard = (name: string): boolean => ['number', 'last4'].includes(kindOfName(name) ?? '');
  const { chosen, others } = chooseSheets(
    sheets,
    ({ sample }) =>
      sample.some((row) => row.cells.some(cardShape)) ||
      (findCardHeader(sample, mapping)?.cells.some(namesCard) ?? false),
  );
  return { tables: chosen.map((sheet) => cardTable(sheet, mapping)), others };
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
