// Questions put to all series at once, about what each holds now.
import type { SearchResults, SeriesEntry, SharedPassword } from '../../shared/overview.ts';
import type { FoundPerson } from '../../shared/people.ts';
import { PRIORITIES } from '../../shared/tasks.ts';
import { worse, worstFirst, type Verdict } from '../../shared/verdicts.ts';
import { harmOf } from '../kinds/exposure-facts.ts';
import { KINDS } from '../kinds/index.ts';
import { areOneLogin, type LoginNames } from '../kinds/vault/checks/reuse.ts';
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
import { COUNTED_SUBJECTS, presentScope } from '../tasks/scope.ts';
import { exposuresInScope } from './exposures.ts';
import { isVault } from './logins.ts';
import { knownOwners } from './marking.ts';
import { tableQuery } from './table.ts';

const MOST_FOUND = 500;
const MOST_SITES = 5;

/** A row of a current file. `number` is an entry's row, or else an item's number. */
interface Held extends FoundEntry {
  number: number;
  verdict: Verdict;
}

/** With their tasks. `rows` are of one audit. */
function described(db: Db, scope: AuditScope, audit: StoredAudit, rows: Held[]): SeriesEntry[] {
  const numbers = rows.map(({ number }) => number);
  const tasks = statusesOfRows(db, scope, audit.firstAudit, KINDS[audit.kind].hasEntries, numbers);
  const [subject = 'login'] = COUNTED_SUBJECTS[audit.kind];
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
      subject,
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

/** The cards or addresses that match a search, by the same rule as in the audit's own table. */
function foundItems(db: Db, scope: AuditScope, search: string): Held[] {
  const audit = scope.audit.number;
  const refs = tablePage(
    db,
    tableQuery(db, scope, { kind: 'email', search, sort: 'row' }),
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

/** `rows` are cards or addresses of the scope's audit. One with no label names nobody. */
function peopleIn(db: Db, scope: AuditScope, rows: Held[]): Mention[] {
  const { audit } = scope;
  const named = rows.filter(({ label }) => label);
  const tasks = statusesOfRows(
    db,
    scope,
    audit.firstAudit,
    false,
    named.map(({ number }) => number),
  );
  const malware = new Set(
    (tasks.size > 0 ? exposuresInScope(db, scope) : []).flatMap(({ id, record }) =>
      harmOf(record) === 'malware' ? id : [],
    ),
  );
  return named.map(({ number, label, verdict }) => {
    const { priority = 'none', matches } = tasks.get(number) ?? {};
    const known = JSON.parse(matches ?? '[]') as Match[];
    return {
      person: label,
      series: [audit.series],
      verdict: known.map(([, match]) => match ?? verdict).reduce(worse, verdict),
      isInMalwareLog: known.some(([, , , ids]) => ids.some((id) => malware.has(id))),
      priority,
    };
  });
}

function peopleOf(db: Db, text: string, mentions: Mention[]): FoundPerson[] {
  const names = new Map(knownOwners(db).map((owner) => [ownerKey(owner), owner]));
  const owners = [...names].flatMap(([person, name]): Mention | [] =>
    name.toLowerCase().includes(text)
      ? { person, series: [], verdict: null, isInMalwareLog: false, priority: 'none' }
      : [],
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
  const states = presentStates(db).sort((first, second) => Number(isVault(second)) - Number(isVault(first)));
  const found: SearchResults['entries'] = [];
  const mentions: Mention[] = [];
  for (const state of states) {
    const later = new Set<string>();
    for (const { latestComplete } of found.length > MOST_FOUND ? [] : state.files.toReversed()) {
      const scope = { ...presentScope(store, state), audit: latestComplete, others: [] };
      const isNew = ({ key }: Held): boolean => !later.has(key);
      const items = foundItems(db, scope, text).filter(isNew);
      const rows = isVault(state) ? foundEntries(db, scope, text).filter(isNew) : items;
      const people = peopleIn(db, scope, items);
      const known = new Set([...mentions, ...people].map(({ person }) => person));
      for (const entry of described(db, scope, latestComplete, rows)) {
        const name = isVault(state) ? ownerKey(entry.username) : entry.label;
        const person = known.has(name) ? name : undefined;
        found.push({ ...entry, person });
        if (person)
          mentions.push({
            person,
            series: [],
            verdict: null,
            isInMalwareLog: false,
            priority: entry.priority,
          });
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
