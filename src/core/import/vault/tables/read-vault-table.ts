import type { ColumnMapping } from '../../../../shared/columns.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { Notice } from '../../../../shared/notice.ts';
import { LIMITS } from '../../limits.ts';
import type { SourceFile } from '../../source-file.ts';
import { normaliseHeader } from '../../table/header.ts';
import { openTable, openTables } from '../../table/open-table.ts';
import { type Table, type TableRow, usualWidth } from '../../table/table.ts';
import { tooLarge } from '../refusals.ts';
import { type Vault, vaultEntry, type VaultEntry, type VaultOptions } from '../vault.ts';
import { findLayout, type Layout } from './layout.ts';
import { lineNotices } from './line-notices.ts';
import { readRows } from './read-rows.ts';
import { collectSections } from './sections.ts';

type Attempt = Layout | UserError;

/** Reads delimited text, or every sheet of a workbook, as a password manager's export or any table of logins. */
export async function readVaultTable(file: SourceFile, options: VaultOptions): Promise<Vault> {
  if (file.size > LIMITS.vaultBytes) throw tooLarge();
  const tables = await openTables(file, { maxBytes: LIMITS.vaultBytes });
  const attempts = layOut(tables, options.columns);
  const lead = attempts[leadIndex(attempts)];
  if (!lead || lead instanceof UserError) throw lead;

  let entries: VaultEntry[] = [];
  const notices: Notice[] = [];
  for (const [index, opened] of tables.entries()) {
    const layout = attempts[index];
    if (!layout || layout instanceof UserError) {
      notices.push(sheetNotRead(index + 1));
      // A table may hold passwords under names that we lack. A cover page does not.
      const isTable =
        layout?.columns !== undefined && opened.sample.length > 1 && usualWidth(opened.sample) > 1;
      if (isTable) entries.push(vaultEntry({ title: `Sheet ${index + 1}`, problem: 'unreadable' }));
      continue;
    }
    const { backslashes } = layout.format;
    const table = backslashes && opened.origin === 'text' ? await openTable(file, { backslashes }) : opened;
    const { sections, remarks } = await collectSections(table, layout, LIMITS.vaultEntries - entries.length);
    const reads = sections.map((section) => readRows(section.rows, section.layout, table));
    entries = entries.concat(reads.flatMap((read) => read.entries));
    notices.push(
      ...table.notices,
      ...layout.notices,
      ...lineNotices(
        remarks.concat(reads.flatMap((read) => read.remarks)),
        table.origin === 'workbook' ? index + 1 : undefined,
      ),
      ...(layout.format.leavesOut ? [{ code: 'export-incomplete', text: layout.format.leavesOut }] : []),
    );
  }
  return {
    formatId: lead.format.id,
    formatName: lead.format.name,
    encrypted: false,
    entries,
    notices: [...new Map(notices.map((notice) => [notice.text, notice])).values()],
    ...(lead.columns && { columns: lead.columns }),
  };
}

/**
 * Chosen names apply to every sheet that has them. Chosen positions apply to the sheet that the picker
 * showed and to those headed like it.
 */
function layOut(tables: Table[], mapping: ColumnMapping | undefined): Attempt[] {
  const unaided = tables.map((table) => attempt(table));
  if (!mapping) return unaided;
  const shown = tables[leadIndex(unaided)];
  const byName = Object.values(mapping.roles ?? {}).some((column) => Number.isNaN(Number(column ?? 0)));
  const chosen = tables.map((table) =>
    byName || namesOf(table.sample[0]) === namesOf(shown?.sample[0]) ? attempt(table, mapping) : undefined,
  );
  const tried = chosen.filter((each) => each !== undefined);
  if (tried.every((each) => each instanceof UserError)) return tried;
  return unaided.map((own, index) => {
    const theirs = chosen[index];
    return theirs === undefined || theirs instanceof UserError ? own : theirs;
  });
}

function attempt(table: Table, mapping?: ColumnMapping): Attempt {
  try {
    return findLayout(table.sample, mapping);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** The sheet that speaks for the file: the first that can be read, or else the widest that the user could explain. */
function leadIndex(attempts: Attempt[]): number {
  const merits = attempts.map((each) =>
    each instanceof UserError ? (each.columns?.columns.length ?? 0) : Infinity,
  );
  return merits.indexOf(Math.max(...merits));
}

function namesOf(row: TableRow | undefined): string {
  return row?.cells.map(normaliseHeader).join() ?? '';
}

function sheetNotRead(position: number): Notice {
  return {
    code: 'sheet-not-read',
    text: `Sheet ${position} has no password column that could be recognised, and was not audited. If it holds logins, call that column Password. Empty sheets are not counted.`,
  };
}
