// The logins that the vaults hold now, and those that a person, a site, a folder or some rows select.
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { canHold } from '../../shared/kinds.ts';
import type { HeldRow } from '../../shared/people.ts';
import type { LoginSelection } from '../../shared/requests.ts';
import type { FileRow } from '../kinds/file-rows.ts';
import { KINDS } from '../kinds/index.ts';
import { loginHost, siteOf } from '../kinds/vault/sites.ts';
import { memoize } from '../memoize.ts';
import { presentStates, type SeriesState } from '../series/history.ts';
import { foldersHolding } from '../series/mark-targets.ts';
import { markReader } from '../series/marks.ts';
import { isOwner, personNamed } from '../series/people.ts';
import { findAudit, type StoredAudit } from '../store/audits.ts';
import type { ComparedItem } from '../store/compared-items.ts';
import type { Db, Store } from '../store/database.ts';
import { readEntries, type StoredEntry } from '../store/entries.ts';
import { verdictOf, labelOf } from '../store/item-rows.ts';
import type { Person } from '../store/person-rows.ts';
import { heldRows } from '../tasks/file-rows.ts';
import { scopeOf, scopeSince } from '../tasks/scope.ts';
import { selectedRefs } from './table.ts';
import { chosenSeries } from './tasks.ts';

export type Login = FileRow & { entry: StoredEntry };

/** The series that hold logins. */
export function vaultsAmong(states: SeriesState[]): SeriesState[] {
  return states.filter(({ series }) => canHold(series.kind, 'password'));
}

/** The audit of each current file that the series' table shows, oldest first. */
export function shownAudits({ files, latest }: SeriesState): StoredAudit[] {
  return files.map(({ latestComplete }) =>
    latestComplete.firstAudit === latest.firstAudit ? latest : latestComplete,
  );
}

/** The logins that a series holds now. A card or address list has none. */
export function heldLogins(db: Db, state: SeriesState): Login[] {
  return heldRows(db, shownAudits(state), (file) => KINDS[file.kind].fileRows(db, file, [])).filter(
    (row): row is Login => row.entry !== undefined,
  );
}

export function heldRowOf({ audit, entry: { row, title, site, username } }: Login): HeldRow {
  return {
    series: audit.series,
    auditId: audit.id,
    row,
    label: labelOf({ label: title, row }),
    site,
    username,
  };
}

export function passwordsOf({ items }: FileRow): ComparedItem[] {
  return items.filter(({ kind, verdict }) => kind === 'password' && verdictOf(verdict) !== 'skipped');
}

/** Tells whether a login is saved under the person's name, or else is one that they own. */
export function personTest(db: Db, person: Person): (login: Login) => 'theirs' | 'owned' | undefined {
  const { name, addressKey, redact } = person;
  const marksOf = memoize((audit: StoredAudit) => markReader(db, audit));
  return ({ entry, addresses, audit }) => {
    const isTheirs =
      entry.username.trim().toLowerCase() === name ||
      addresses.some(({ key }) => key === addressKey) ||
      [entry.username, entry.title].some((text) => redact(text) !== text);
    if (isTheirs) return 'theirs';
    const { owners } = marksOf(audit).applyingTo(entry);
    return owners.some((owner) => isOwner(person, owner)) ? 'owned' : undefined;
  };
}

/** A host takes in its subdomains. */
function siteTest(site: string): (login: Login) => boolean {
  const hostOf = (text: string): string => loginHost(text).replace(/:\d+$/, '');
  const wanted = loginHost(siteOf(site) || site);
  return ({ entry }) =>
    [entry.site, ...(entry.otherSites ?? [])].some((one) =>
      [loginHost(one), hostOf(one)].some(
        (host) => host === wanted || (wanted.includes('.') && host.endsWith(`.${wanted}`)),
      ),
    );
}

/** The rows may be an earlier audit's, whose entries are then known by their keys. */
function rowTest(db: Db, rows: Map<number, number[]>): (login: Login) => boolean {
  const wanted = new Map([...rows].map(([audit, numbers]) => [audit, new Set(numbers)]));
  let keys: Set<string> | undefined;
  return ({ audit, entry }) => {
    const own = wanted.get(audit.number);
    if (own) return own.has(entry.row);
    keys ??= new Set(
      [...rows].flatMap(([number, numbers]) => readEntries(db, number, numbers).map(({ key }) => key)),
    );
    return keys.has(entry.key);
  };
}

/** The vaults that the selection is made in, and its test. */
export function readSelection(store: Store, on: LoginSelection): [SeriesState[], (login: Login) => boolean] {
  const { db } = store;
  if ('selection' in on) {
    const audit = findAudit(db, on.id);
    const { since } = on.selection.view;
    const scope = since ? scopeSince(store, audit, findAudit(db, since)) : scopeOf(store, audit);
    const states = vaultsAmong(presentStates(db)).filter(
      (state) => state.series.number === audit.seriesNumber && state.latest.demo === audit.demo,
    );
    const refs =
      states.length > 0 && on.selection.view.kind !== 'email' ? selectedRefs(db, scope, on.selection) : [];
    const rows = [...Map.groupBy(refs, (ref) => ref.audit ?? 0)].map(([number, own]): [number, number[]] => [
      number,
      own.flatMap((ref) => ref.number ?? []),
    ]);
    return [states, rowTest(db, new Map(rows))];
  }

  const states = vaultsAmong(chosenSeries(db, on.series));
  if ('person' in on) {
    const test = personTest(db, personNamed(on.person));
    return [states, (login) => test(login) !== undefined];
  }
  if ('site' in on) return [states, siteTest(on.site)];
  if ('folders' in on) {
    const names = new Set(on.folders.map((name) => name.toLowerCase()));
    return [states, ({ entry }) => foldersHolding(entry).some((name) => names.has(name.toLowerCase()))];
  }
  const [state, another] = states;
  if (another)
    throw new UserError(
      'series-needed',
      'There is more than one vault, so a row could be of any.',
      'Name the series.',
    );
  const entries = state?.latest.totals.entries ?? 0;
  if (on.rows.some((row) => row > entries)) {
    throw new UserError(
      'row-not-found',
      `The latest audit has no such row: it has ${counted(entries, 'entry', 'entries')}.`,
      'Check the row number.',
    );
  }
  return [states, rowTest(db, new Map([[state?.latest.number ?? 0, on.rows]]))];
}
