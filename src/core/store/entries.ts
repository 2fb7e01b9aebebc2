import type { Entry } from '../../shared/items.ts';
import type { Db } from './database.ts';
import { itemsOf, VERDICT_CODE } from './item-rows.ts';
import { stableKey } from './marks.ts';

/** Why an entry ranks low: it is a short code with no site, is past its expiry time, or is excluded from reports. */
export type Minor = 'code' | 'lapsed' | 'excluded';

/** An empty title means that the row number stands in. */
export interface StoredEntry extends Omit<Entry, 'folder' | 'owner' | 'owners' | 'critical' | 'inScope'> {
  /** The same for the same entry in a later export. */
  key: string;
  minor: Minor | null;
  /** The sites of its further addresses, if it has any. */
  otherSites?: string[];
  /** The day of its last edit. Its password is no newer than that. */
  editedAt?: string;
  hasPasskey?: boolean;
}

/** The key of an entry to which its export gives no ID. */
export function keyOfNames(site: string, username: string, title: string): string {
  return stableKey('names', site, username, title);
}

export function isMadeOfNames(row: {
  key?: string | null;
  site?: string;
  username?: string;
  label: string;
}): boolean {
  return row.key?.startsWith(keyOfNames(row.site ?? '', row.username ?? '', row.label)) ?? false;
}

/** An address is one item, linked to every entry that uses it. */
export interface AddressLink {
  row: number;
  item: number;
}

export function entryWriter(
  db: Db,
  audit: number,
): { insertEntry: (entry: StoredEntry) => void; insertLink: (link: AddressLink) => void } {
  const insert = db.prepare('INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const link = db.prepare('INSERT OR IGNORE INTO address_links VALUES (?, ?, ?)');
  function insertEntry(entry: StoredEntry): void {
    const [folder = '', ...others] = entry.folders;
    insert.run(
      audit,
      entry.row,
      entry.key,
      entry.title,
      entry.site,
      entry.username,
      folder,
      entry.state,
      Number(entry.hasOneTimeCode),
      entry.passwordChangedAt,
      others.length > 0 ? JSON.stringify(others) : null,
      entry.minor,
      entry.otherSites?.join(' '),
      entry.editedAt,
      Number(entry.hasPasskey ?? false),
    );
  }
  return { insertEntry, insertLink: ({ row, item }) => void link.run(audit, row, item) };
}

/** A condition on `row` that holds for all rows, or for `only` these. */
function among(only: number[] | undefined): string {
  return only ? `row IN (SELECT value FROM json_each('${JSON.stringify(only)}'))` : 'true';
}

type EntryRow = Omit<StoredEntry, 'folders' | 'otherSites' | 'editedAt'> & {
  folder: string;
  others: string | null;
  otherSites: string | null;
  editedAt: string | null;
};

export function readEntries(db: Db, audit: number, only?: number[]): StoredEntry[] {
  return db
    .prepare<[number], EntryRow>(
      `
      SELECT row, key, title, site, username, folder, other_folders AS others, state, minor, has_one_time_code AS hasOneTimeCode, password_changed_at AS passwordChangedAt,
        other_sites AS otherSites, edited_at AS editedAt, has_passkey AS hasPasskey
      FROM entries WHERE audit = ? AND ${among(only)} ORDER BY row`,
    )
    .all(audit)
    .map(({ folder, others, ...entry }) => ({
      ...entry,
      folders: others ? [folder, ...(JSON.parse(others) as string[])] : [folder],
      hasOneTimeCode: Boolean(entry.hasOneTimeCode),
      otherSites: entry.otherSites?.split(' '),
      editedAt: entry.editedAt ?? undefined,
      hasPasskey: Boolean(entry.hasPasskey),
    }));
}

/** What the lists about sites are held up against. It is far quicker to read than a whole entry. */
export interface StoredLogin extends Pick<StoredEntry, 'row' | 'title' | 'hasOneTimeCode' | 'hasPasskey'> {
  /** An entry with no address may be named after its host, so its title stands in. */
  sites: string[];
  isArchived: boolean;
}

/** An audit's logins, without those in the trash. */
export function readLogins(db: Db, audit: number, only?: number[]): StoredLogin[] {
  return db
    .prepare<[number], [number, string, string, number, number, number]>(
      `SELECT row, title, concat_ws(' ', site, other_sites), has_one_time_code, has_passkey, state = 'archived'
      FROM entries WHERE audit = ? AND ${among(only)} AND state != 'trashed' ORDER BY row`,
    )
    .raw()
    .all(audit)
    .map(([row, title, sites, code, passkey, archived]) => ({
      row,
      title,
      sites: sites ? sites.split(' ') : [title],
      hasOneTimeCode: code === 1,
      hasPasskey: passkey === 1,
      isArchived: archived === 1,
    }));
}

/** The rows of the entries that have no password. */
export function rowsWithoutPasswords(db: Db, audit: number): number[] {
  const withOne = `SELECT row FROM items WHERE ${itemsOf()} AND kind = 'password' AND verdict != ${VERDICT_CODE.skipped}`;
  return db
    .prepare<object, number>(`SELECT row FROM entries WHERE audit = :audit AND row NOT IN (${withOne})`)
    .pluck()
    .all({ audit });
}

export function readAddressLinks(db: Db, audit: number, only?: number[]): AddressLink[] {
  return db
    .prepare<[number], AddressLink>(`SELECT row, item FROM address_links WHERE audit = ? AND ${among(only)}`)
    .all(audit);
}

/** The other entries whose passwords are in one of this entry's groups. */
export function rowsSharing(
  db: Db,
  audit: number,
  row: number,
  group: 'reuse_group' | 'similar_group',
): number[] {
  const ofEntry = `SELECT ${group} FROM items WHERE ${itemsOf()} AND row = :row`;
  return db
    .prepare<object, number>(
      `SELECT DISTINCT row FROM items WHERE ${itemsOf()} AND row != :row AND ${group} IN (${ofEntry})`,
    )
    .pluck()
    .all({ audit, row });
}
