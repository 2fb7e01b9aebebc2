import { UserError } from '../../../../shared/errors.ts';
import { CELLS, tooManyCells } from '../../table/row-limits.ts';
import type { Table, TableRow } from '../../table/table.ts';
import { tooManyEntries } from '../refusals.ts';
import { findLayout, type Layout } from './layout.ts';
import type { LineRemark } from './line-notices.ts';
import { isAnotherHeader } from './own-header.ts';

/** The data rows under one header. A table has several where exports were joined end to end. */
interface Section {
  layout: Layout;
  rows: TableRow[];
}

const MOST_SECTIONS = 1000;

export async function collectSections(
  table: Table,
  first: Layout,
  limit: number,
): Promise<{ sections: Section[]; remarks: [LineRemark, number][] }> {
  let section: Section = { layout: first, rows: [] };
  const sections = [section];
  const remarks: [LineRemark, number][] = [];
  let [rowCount, cellCount] = [0, 0];
  for await (const batch of table.batches()) {
    for (const row of batch) {
      const { header, indexes } = section.layout;
      if ((cellCount += row.cells.length) > CELLS) throw tooManyCells();
      if (isHeaderAgain(row, header)) continue;
      if (isTitle(row, section)) {
        remarks.push(['above-header', row.line]);
      } else if (header && row.line > header.line && isAnotherHeader(row, indexes.password)) {
        section = { layout: findLayout([row], { hasHeader: true }), rows: [] };
        if (sections.push(section) > MOST_SECTIONS) throw tooManyTables();
        remarks.push(['another-header', row.line]);
      } else {
        if (++rowCount > limit) throw tooManyEntries();
        section.rows.push(row);
      }
    }
  }
  return { sections, remarks };
}

/** Sorting a sheet can move its header down among the logins, so not every row above it is a title. */
function isTitle(row: TableRow, { layout: { header, indexes, format }, rows }: Section): boolean {
  if (!header) return rows.length === 0 && format.isTitle?.(row) === true;
  if (row.line > header.line) return false;
  const { cells } = row;
  const isLogin = Boolean(cells[indexes.password ?? -1]) && cells.filter(Boolean).length > 1;
  return !(isLogin && cells.length * 2 > header.cells.length);
}

/** Exports joined end to end repeat their header. In a single column the same word is a password. */
function isHeaderAgain({ cells, line }: TableRow, header: TableRow | undefined): boolean {
  if (!header || line === header.line) return header !== undefined;
  return (
    cells.length > 1 &&
    cells.length === header.cells.length &&
    cells.every((cell, index) => cell.replace(/^\uFEFF"?|"$/g, '') === header.cells[index])
  );
}

function tooManyTables(): UserError {
  return new UserError(
    'too-many-tables',
    'The file holds more than the limit of 1,000 tables, one below another.',
    'Put the logins under one header, or check that this is the right file.',
  );
}
