import { countedEntries } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { EntryDetail } from '../../shared/table.ts';
import { markReader } from '../series/marks.ts';
import type { Db } from '../store/database.ts';
import { readEntries, rowsSharing } from '../store/entries.ts';
import type { AuditScope } from '../store/table-query.ts';
import { exposuresInScope } from './exposures.ts';
import { allSuggestions, changePasswordPage } from './suggestions.ts';
import { shownEntries } from './table-rows.ts';
import { numberedRows } from './table.ts';

const MOST_RELATED = 100;

export function entryDetail(db: Db, scope: AuditScope, number: number): EntryDetail {
  const { audit } = scope;
  const [row] = numberedRows(db, scope, undefined, [number]);
  if (!row?.entry) {
    throw new UserError(
      'row-not-found',
      `The audit has no such entry: it has ${countedEntries(audit.totals.entries, audit.kind)}.`,
      'Check the row number.',
    );
  }
  const same = new Set(rowsSharing(db, audit.number, number, 'reuse_group'));
  const similar = rowsSharing(db, audit.number, number, 'similar_group').filter((other) => !same.has(other));
  const key = readEntries(db, audit.number, [number])[0]?.key ?? '';
  return {
    ...row,
    entry: row.entry,
    sharedWith: shownEntries(db, audit, [...same].slice(0, MOST_RELATED)),
    similarTo: shownEntries(db, audit, similar.slice(0, MOST_RELATED)),
    exposures: exposuresInScope(db, scope).filter(({ id }) => row.exposureIds.includes(id)),
    ownMarks: markReader(db, audit).ofEntry(key),
    suggestions: allSuggestions(db, audit, [number]).map(({ code, isDismissed }) => ({ code, isDismissed })),
    changePassword: changePasswordPage(db, row.entry.site),
  };
}
