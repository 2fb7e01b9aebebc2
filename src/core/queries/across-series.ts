// Questions put to all series at once, about what each holds now.
import type { SearchResults, SeriesEntry, SharedPassword } from '../../shared/overview.ts';
import { worse, worstFirst, type Verdict } from '../../shared/verdicts.ts';
import { KINDS } from '../kinds/index.ts';
import { areOneLogin, type LoginNames } from '../kinds/vault/checks/reuse.ts';
import { presentStates, type SeriesState } from '../series/history.ts';
import { signInFinder } from '../sites/matching.ts';
import {
  entriesHolding,
  entriesSharingPasswords,
  entryKeys,
  entryVerdicts,
  type FoundEntry,
} from '../store/across-audits.ts';
import type { StoredAudit } from '../store/audits.ts';
import { numberedItems } from '../store/compared-items.ts';
import type { Db, Store } from '../store/database.ts';
import { labelOf, verdictOf } from '../store/item-rows.ts';
import { tablePage, type AuditScope } from '../store/table-pages.ts';
import { statusesOfRows, type Match } from '../store/tasks.ts';
import { presentScope } from '../tasks/scope.ts';
import { tableQuery } from './table.ts';

const MOST_FOUND = 500;

/** A row of a current file. `number` is an entry's row, or else an item's number. */
interface Held extends FoundEntry {
  number: number;
  verdict: Verdict;
}

/** With their tasks. `rows` are of one audit. */
function described(db: Db, scope: AuditScope, audit: StoredAudit, rows: Held[]): SeriesEntry[] {
  const numbers = rows.map(({ number }) => number);
  const tasks = statusesOfRows(db, scope, audit.firstAudit, KINDS[audit.kind].hasEntries, numbers);
  return rows.map(({ number, row, label, site, username, verdict }) => {
    const { status = null, priority = 'none', matches } = tasks.get(number) ?? {};
    const known = (JSON.parse(matches ?? '[]') as Match[]).map(([, match]) => match ?? verdict);
    return {
      series: audit.series,
      auditId: audit.id,
      row,
      label: labelOf({ label, row }),
      site,
      username,
      verdict: known.reduce(worse, verdict),
      status,
      priority,
    };
  });
}

/** A series stands for the folder, since each may be another client's. */
function namesOf({ series, row, label, site, username }: SeriesEntry): LoginNames {
  const title = label === labelOf({ label: '', row }) ? '' : label;
  return { title, urls: [site], usernames: [username], folder: series };
}

/** Worst first. */
export function sharedPasswords(store: Store, vaults: SeriesState[]): SharedPassword[] {
  if (vaults.length < 2) return [];
  const { db } = store;
  const audits = vaults.flatMap(({ files }) => files.map(({ latestComplete }) => latestComplete.number));
  const byAudit = Map.groupBy(entriesSharingPasswords(db, audits), ({ audit }) => audit);
  const holders = vaults.flatMap((state) =>
    state.files.flatMap(({ latestComplete }, index) => {
      const superseded = new Set(
        state.files.slice(index + 1).flatMap((later) => entryKeys(db, later.latestComplete.number)),
      );
      const rows = (byAudit.get(latestComplete.number) ?? [])
        .filter(({ key }) => !superseded.has(key))
        .map((one) => ({ ...one, number: one.row, verdict: verdictOf(one.verdict) }));
      const entries = described(db, presentScope(store, state), latestComplete, rows);
      return rows.map(({ password }, position) => ({ password, entry: entries[position] as SeriesEntry }));
    }),
  );
  const signIns = signInFinder(store.folder);
  return [...Map.groupBy(holders, ({ password }) => password).values()]
    .map((same) => same.map(({ entry }) => entry))
    .filter(
      (entries) =>
        new Set(entries.map(({ series }) => series)).size > 1 && !areOneLogin(entries.map(namesOf), signIns),
    )
    .map((entries) => ({ verdict: entries.map(({ verdict }) => verdict).reduce(worse), entries }))
    .sort(
      (first, second) =>
        worstFirst(first.verdict, second.verdict) || second.entries.length - first.entries.length,
    );
}

function foundEntries(db: Db, { audit }: AuditScope, text: string): Held[] {
  const entries = entriesHolding(db, audit.number, text, MOST_FOUND + 1);
  const verdicts = entryVerdicts(
    db,
    audit.number,
    entries.map(({ row }) => row),
  );
  return entries.map((entry) => ({
    ...entry,
    number: entry.row,
    verdict: verdicts.get(entry.row) ?? 'skipped',
  }));
}

/** The items that match a search, by the same rule as in the audit's own table. */
function foundItems(db: Db, scope: AuditScope, search: string): Held[] {
  const audit = scope.audit.number;
  const refs = tablePage(db, tableQuery(db, scope, { search, sort: 'row' }), undefined, MOST_FOUND + 1);
  return numberedItems(
    db,
    audit,
    refs.map(({ key }) => key),
  ).map(({ number, row, key, label, last4, verdict }) => ({
    audit,
    number,
    row,
    key: key ?? `${label || `${audit}.${number}`} ${last4}`,
    label,
    site: '',
    username: '',
    verdict: verdictOf(verdict),
  }));
}

/** Vaults first. A row that a spot check holds too is given once, as the latest file has it. */
export function searchSeries(store: Store, text: string): SearchResults {
  const { db } = store;
  const isVault = ({ series }: SeriesState): boolean => KINDS[series.kind].hasEntries;
  const states = presentStates(db).sort((first, second) => Number(isVault(second)) - Number(isVault(first)));
  const found: SeriesEntry[] = [];
  for (const state of states) {
    const later = new Set<string>();
    for (const { latestComplete } of found.length > MOST_FOUND ? [] : state.files.toReversed()) {
      const scope = { ...presentScope(store, state), audit: latestComplete, others: [] };
      const rows = (isVault(state) ? foundEntries : foundItems)(db, scope, text.trim().toLowerCase());
      found.push(
        ...described(
          db,
          scope,
          latestComplete,
          rows.filter(({ key }) => !later.has(key)),
        ),
      );
      for (const { key } of rows) later.add(key);
    }
  }
  return { entries: found.slice(0, MOST_FOUND), more: found.length > MOST_FOUND };
}
