import type { ColumnMapping } from '../../../shared/columns.ts';
import { LIMITS } from '../limits.ts';
import { sniff } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { isWorkbook, openTable, openWorkbook } from '../table/open-table.ts';
import type { Table } from '../table/table.ts';
import { findCardHeader } from './card-header.ts';
import { openJsonTable } from './json-table.ts';
import { jsonLayout } from './json-values.ts';
import { notACardList, tooManyRows } from './messages.ts';
import { splitPastedText } from './pasted-text.ts';

const LF = 10;
const CR = 13;

/** The file's one table, or each sheet of a workbook. In `mapping`, the JSON keys that the user chose are positions. */
export async function openCardTables(
  file: SourceFile,
  mapping?: ColumnMapping,
): Promise<{ tables: Table[]; mapping?: ColumnMapping }> {
  if (await isWorkbook(file)) return { tables: await openWorkbook(file), mapping };
  const container = await sniff(file);
  if (container !== 'json' && container !== 'other') throw notACardList();

  const layout = (await jsonLayout(file)) ?? (container === 'json' ? 'json' : undefined);
  if (layout === 'json-lines') await refuseLongFile(file, 0);
  if (layout) return openJsonTable(file, layout, mapping);
  const table = await splitPastedText(await openTable(file), mapping);
  await refuseLongFile(file, findCardHeader(table.sample, mapping)?.line ?? 0);
  return { tables: [table], mapping };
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
