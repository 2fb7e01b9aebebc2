import type { AuditSummary } from '../../../shared/audits.ts';
import { UserError } from '../../../shared/errors.ts';
import { takes } from '../../../shared/kinds.ts';
import type { RankedRow, TableRow } from '../../../shared/table.ts';
import { passesFilter, type EntryFilter } from '../../series/marks.ts';

export function filterOf({ folder, owner }: EntryFilter): EntryFilter | null {
  return folder === undefined && owner === undefined ? null : { folder, owner };
}

/** A task that no stored file holds has no owner, and no folder is known for it. */
export function isInFilter({ entry }: TableRow, filter: EntryFilter): boolean {
  return entry ? passesFilter(entry, filter) : filter.folder === undefined && !filter.owner;
}

/** Selecting nothing is an error, since an empty report would look clean. */
export function narrow(audit: AuditSummary, rows: RankedRow[], filter: EntryFilter): RankedRow[] {
  if (!takes(audit.kind, 'folders')) {
    throw new UserError(
      'filter-needs-vault',
      'Only the report of a vault can be narrowed to a folder or an owner.',
      'Leave out the folder and the owner.',
    );
  }
  const chosen = rows.filter((row) => isInFilter(row, filter));
  if (chosen.length > 0) return chosen;
  if (!rows.some((row) => isInFilter(row, { folder: filter.folder }))) {
    throw new UserError(
      'unknown-folder',
      'The audit has no such folder.',
      "Give the folder's whole path as the audit shows it, with the same capitals, such as Finance/Banks.",
    );
  }
  throw new UserError(
    'unknown-owner',
    `No entry in the ${filter.folder === undefined ? 'audit' : 'folder'} has that owner.`,
    'Give the owner as the audit shows it, or first set an owner on a folder or an entry.',
  );
}

export function describeFilter({ folder, owner }: EntryFilter): string {
  const parts = [];
  if (folder !== undefined)
    parts.push(folder ? `in the folder “${folder}” and its subfolders` : 'in no folder');
  if (owner !== undefined) parts.push(owner ? `owned by “${owner}”` : 'with no owner');
  return `Only the entries ${parts.join(', ')}`;
}
