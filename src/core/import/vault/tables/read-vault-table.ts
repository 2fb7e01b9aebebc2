import type { ColumnMapping } from '../../../../shared/columns.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { Notice } from '../../../../shared/notice.ts';
import { rowsLeftOut } from '../../left-out.ts';
import { LIMITS } from '../../limits.ts';
import type { SourceFile } from '../../source-file.ts';
import { isName, normalisedNames } from '../../table/header.ts';
import { openTable, openTables } from '../../table/open-table.ts';
import { type Table, usualWidth } from '../../table/table.ts';
import { layOutSheets, type TableKind } from '../../table/walk.ts';
import { tooLarge } from '../../refusals.ts';
import { type Vault, vaultEntry, type VaultEntry, type VaultOptions } from '../vault.ts';
import { isAnotherHeader } from './headers.ts';
import { blockLayout, findLayout, type Layout } from './layout.ts';
import { lineNotices, type LineRemark } from './line-notices.ts';
import { readRows } from './read-rows.ts';
import { collectBlocks } from './blocks.ts';

type Attempt = Layout | UserError;

/** Reads delimited text, or every sheet of a workbook, as a password manager's export or any table of logins. */
export async function readVaultTable(file: SourceFile, options: VaultOptions): Promise<Vault> {
  if (file.size > LIMITS.vaultBytes) throw tooLarge();
  const opened = await openTables(file, { maxBytes: LIMITS.vaultBytes });
  const attempts = attemptAll(opened, options.columns);
  const lead = attempts[leadIndex(attempts)];
  if (!lead || lead instanceof UserError) throw lead;
  const { backslashes } = lead.format;
  const tables =
    backslashes && opened[0]?.origin === 'text' ? [await openTable(file, { backslashes })] : opened;
  const layoutOf = (table: Table): Layout | undefined => {
    const found = attempts[tables.indexOf(table)];
    return found instanceof UserError ? undefined : found;
  };
  const { sheets, leftOut } = await layOutSheets(tables, options.columns, loginTables(layoutOf, lead));

  let entries: VaultEntry[] = [];
  const notices: Notice[] = [];
  for (const [index, each] of sheets.entries()) {
    const { table, layout } = each;
    const sheet = table.name;
    if (!layout) {
      // A table may hold passwords under names that we lack. A cover page does not.
      const isTable =
        attempts[index]?.columns !== undefined && table.sample.length > 1 && usualWidth(table.sample) > 1;
      if (isTable) entries.push(vaultEntry({ title: `Sheet ${index + 1}`, sheet, problem: 'unreadable' }));
      continue;
    }
    const { blocks, titles } = await collectBlocks(each, LIMITS.vaultEntries - entries.length);
    const reads = blocks.map((block) => readRows(block.rows, block.layout, table));
    entries = entries.concat(
      reads.flatMap((read) => read.entries.map((entry) => Object.assign(entry, { sheet }))),
    );
    leftOut.push(...rowsLeftOut(sheet, titles, 'above-header'));
    const remarks = blocks.flatMap(({ layout: { header } }): [LineRemark, number][] =>
      header && header !== layout.header ? [['another-header', header.line]] : [],
    );
    notices.push(
      ...table.notices,
      ...blocks.flatMap((block) => block.layout.notices),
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
    leftOut,
    notices: [...new Map(notices.map((notice) => [notice.text, notice])).values()],
    ...(lead.columns && { columns: lead.columns }),
  };
}

/** The header that a sheet's layout was found by need not be its first, so the rows above it are read too. */
function loginTables(layoutOf: (table: Table) => Layout | undefined, lead: Layout): TableKind<Layout> {
  return {
    holdsItems: (table) => layoutOf(table) !== undefined,
    otherSheets: 'sheet-not-read',
    findHeader: (table) => layoutOf(table)?.header,
    readsAboveHeader: true,
    isAnotherHeader: (row, header, layout) => isAnotherHeader(row, header, layout?.indexes.password),
    firstLayout: ({ table }) => layoutOf(table) ?? lead,
    laterLayout({ header, mapping }, { first, previous }) {
      if (header.line === first.header?.line) return first;
      const isSame = normalisedNames(header) === normalisedNames(previous.header);
      return isSame ? previous : blockLayout(header, mapping);
    },
  };
}

/**
 * Chosen names apply to every sheet that has them. Chosen positions apply to the sheet that the picker
 * showed and to those headed like it.
 */
function attemptAll(tables: Table[], mapping: ColumnMapping | undefined): Attempt[] {
  const unaided = tables.map((table) => attempt(table));
  if (!mapping) return unaided;
  const shown = tables[leadIndex(unaided)];
  const byName = Object.values(mapping.roles ?? {}).some(isName);
  const chosen = tables.map((table) =>
    byName || normalisedNames(table.sample[0]) === normalisedNames(shown?.sample[0])
      ? attempt(table, mapping)
      : undefined,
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
