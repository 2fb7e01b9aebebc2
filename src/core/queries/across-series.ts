// Questions put to all series at once, about what each holds now.
import { tableOf, itemTable, type RowTable } from '../../shared/kinds.ts';
import type { SearchResults, SeriesEntry, SharedPassword } from '../../shared/overview.ts';
import type { FoundPerson } from '../../shared/people.ts';
import { PRIORITIES } from '../../shared/tasks.ts';
import { worse, worstFirst, type Verdict } from '../../shared/verdicts.ts';
import { harmOf } from '../kinds/exposure-facts.ts';
import { areOneLogin } from '../kinds/vault/checks/reuse.ts';
import { loginHost } from '../kinds/vault/sites.ts';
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
import { ownerKey } from '../store/marks.ts';
import { tablePage } from '../store/table-pages.ts';
import type { AuditScope } from '../store/table-query.ts';
import { statusesOfRows, type Match } from '../store/tasks.ts';
import { presentScope } from '../tasks/scope.ts';
import { exposuresInScope } from './exposures.ts';
import { vaultsAmong } from './logins.ts';
import { knownOwners } from './marking.ts';
import { tableQuery } from './table.ts';

const MOST_FOUND = 500;
const MOST_SITES = 5;

/** A row of a current file. `number` is an entry's row, or else an item's number. */
interface Held extends FoundEntry {
  number: number;
  verdict: Verdict;
}

/** `rows` are of one table of one audit. Each gets the worst verdict that it or its task knows of. */
function withTasks(
  db: Db,
  scope: AuditScope,
  audit: StoredAudit,
  { isEntry }: RowTable,
  rows: Held[],
): (Held & Pick<SeriesEntry, 'status' | 'priority'> & { exposureIds: string[] })[] {
  const numbers = rows.map(({ number }) => number);
  const tasks = statusesOfRows(db, scope, audit.firstAudit, isEntry, numbers);
  return rows.map((row) => {
    const { status = null, priority = 'none', matches } = tasks.get(row.number) ?? {};
    const known = JSON.parse(matches ?? '[]') as Match[];
    const verdict = known.map(([, match]) => match ?? row.verdict).reduce(worse, row.verdict);
    return { ...row, verdict, status, priority, exposureIds: known.flatMap(([, , , ids]) => ids) };
  });
}

function described(db: Db, scope: AuditScope, audit: StoredAudit, rows: Held[]): SeriesEntry[] {
  const table = tableOf(audit.kind);
  return withTasks(db, scope, audit, table, rows).map(
    ({ row, label, site, username, verdict, status, priority }) => ({
      series: audit.series,
      auditId: audit.id,
      row,
      label: labelOf({ label, row }),
      site,
      username,
      verdict,
      subject: table.subjects[0],
      status,
      priority,
    }),
  );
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
      return rows.map(({ password, label, site, username }, position) => ({
        password,
        entry: entries[position] as SeriesEntry,
        // The series stands for the folder, since each may be another client's.
        names: { title: label, urls: [site], usernames: [username], folder: latestComplete.series },
      }));
    }),
  );
  const signIns = signInFinder(store.folder);
  return [...Map.groupBy(holders, ({ password }) => password).values()]
    .filter((same) => new Set(same.map(({ entry }) => entry.series)).size > 1)
    .filter(
      (same) =>
        !areOneLogin(
          same.map(({ names }) => names),
          signIns,
        ),
    )
    .map((same) => same.map(({ entry }) => entry))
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

/** The cards or addresses that match a search, by the same rule as in the audit's own table. */
function foundItems(db: Db, scope: AuditScope, search: string): Held[] {
  const audit = scope.audit.number;
  const refs = tablePage(
    db,
    tableQuery(db, scope, { kind: itemTable(scope.audit.kind).kind, search, sort: 'row' }),
    undefined,
    MOST_FOUND + 1,
  );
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

/** What one row says of a person. */
type Mention = Omit<FoundPerson, 'name'>;

/** For someone who is named as an owner or a username, and not by an address or a card of their own. */
const ONLY_NAMED: Omit<Mention, 'person'> = {
  series: [],
  verdict: null,
  isInMalwareLog: false,
  priority: 'none',
};

/** `rows` are cards or addresses of the scope's audit. One with no label names nobody. */
function peopleIn(db: Db, scope: AuditScope, rows: Held[]): Mention[] {
  const { audit } = scope;
  const named = withTasks(
    db,
    scope,
    audit,
    itemTable(audit.kind),
    rows.filter(({ label }) => label),
  );
  const exposures = named.some(({ exposureIds }) => exposureIds.length > 0)
    ? exposuresInScope(db, scope)
    : [];
  const malware = new Set(exposures.flatMap(({ id, record }) => (harmOf(record) === 'malware' ? id : [])));
  return named.map(({ label, verdict, priority, exposureIds }) => ({
    person: label,
    series: [audit.series],
    verdict,
    isInMalwareLog: exposureIds.some((id) => malware.has(id)),
    priority,
  }));
}

function peopleOf(db: Db, text: string, mentions: Mention[]): FoundPerson[] {
  const names = new Map(knownOwners(db).map((owner) => [ownerKey(owner), owner]));
  const owners = [...names].flatMap(([person, name]): Mention | [] =>
    name.toLowerCase().includes(text) ? { ...ONLY_NAMED, person } : [],
  );
  const place = ({ priority }: Mention): number => PRIORITIES.indexOf(priority);
  return Array.from(
    Map.groupBy([...mentions, ...owners], ({ person }) => person),
    ([person, own]): FoundPerson => ({
      person,
      name: names.get(person) ?? person,
      series: [...new Set(own.flatMap(({ series }) => series))],
      verdict: own.flatMap(({ verdict }) => verdict ?? []).sort(worstFirst)[0] ?? null,
      isInMalwareLog: own.some(({ isInMalwareLog }) => isInMalwareLog),
      priority: PRIORITIES[Math.min(...own.map(place))] ?? 'none',
    }),
  ).sort(
    (first, second) =>
      Number(second.isInMalwareLog) - Number(first.isInMalwareLog) || place(first) - place(second),
  );
}

/** A vendor's logins are often on several subdomains, so the domain that was typed is offered too. */
function sitesAmong(entries: SeriesEntry[], text: string): string[] {
  const hosts = entries.map(({ site }) => loginHost(site)).filter((host) => host.includes(text));
  const typed = text.includes('.') && hosts.some((host) => host.endsWith(`.${text}`)) ? [text] : [];
  return [...new Set([...typed, ...hosts])]
    .sort((first, second) => first.length - second.length)
    .slice(0, MOST_SITES);
}

/** Vaults first. A row that a spot check holds too is given once, as the latest file has it. */
export function searchSeries(store: Store, given: string): SearchResults {
  const { db } = store;
  const text = given.trim().toLowerCase();
  const states = presentStates(db);
  const found: SearchResults['entries'] = [];
  const mentions: Mention[] = [];
  for (const state of new Set([...vaultsAmong(states), ...states])) {
    const { isEntry } = tableOf(state.series.kind);
    const later = new Set<string>();
    for (const { latestComplete } of found.length > MOST_FOUND ? [] : state.files.toReversed()) {
      const scope = { ...presentScope(store, state), audit: latestComplete, others: [] };
      const isNew = ({ key }: Held): boolean => !later.has(key);
      const items = foundItems(db, scope, text).filter(isNew);
      const rows = isEntry ? foundEntries(db, scope, text).filter(isNew) : items;
      const people = peopleIn(db, scope, items);
      const known = new Set([...mentions, ...people].map(({ person }) => person));
      for (const entry of described(db, scope, latestComplete, rows)) {
        const name = isEntry ? ownerKey(entry.username) : entry.label;
        const person = known.has(name) ? name : undefined;
        found.push({ ...entry, person });
        if (person) mentions.push({ ...ONLY_NAMED, person, priority: entry.priority });
      }
      mentions.push(...people);
      for (const { key } of [...rows, ...items]) later.add(key);
    }
  }
  const people = peopleOf(db, text, mentions);
  return {
    people: people.slice(0, MOST_FOUND),
    sites: sitesAmong(found, text),
    entries: found.slice(0, MOST_FOUND),
    more: Math.max(found.length, people.length) > MOST_FOUND,
  };
}
