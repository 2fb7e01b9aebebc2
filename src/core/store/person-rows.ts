// The stored rows that name one person, and how their names are taken out.
import type { ItemKind } from '../../shared/verdicts.ts';
import { cellsByName } from './carried.ts';
import type { Db } from './database.ts';
import { itemId, itemsOf } from './item-rows.ts';
import { inList } from './sql.ts';

/** How a person is recognised in stored text. */
export interface Person {
  /** Their address or the merchant's ID, in lower case. */
  name: string;
  /** The key of their address's items, which a list of hashes has too. */
  addressKey: string | null;
  /** Gives the text with their address taken out. */
  redact: (text: string) => string;
  /** Whether a row's carried cells, by their columns' names, give their address as that of its own customer. */
  carriesAddress: (cells: Record<string, string>) => boolean;
}

export interface PersonEntry {
  audit: number;
  file: number;
  row: number;
  key: string;
}

export interface PersonItem extends Omit<PersonEntry, 'key'> {
  number: number;
  kind: ItemKind;
  label: string;
  reference: string | null;
  key: string | null;
  /** As hex, and empty for none. */
  fingerprint: string;
  /** The item is a password or a card in one of the person's entries. */
  isOfEntry: boolean;
}

export interface PersonRows {
  entries: PersonEntry[];
  items: PersonItem[];
}

const FILE = 'audit, (SELECT first_audit FROM audits WHERE audits.number = audit) AS file, row';

/** Redacts each string of a JSON text. In the text itself, an escape such as `\n` would run into the address. */
export function redactJson(json: string, redact: Person['redact']): string {
  return JSON.stringify(
    JSON.parse(json, (_name, value: unknown) => (typeof value === 'string' ? redact(value) : value)),
  );
}

function defineRedact(db: Db, { redact }: Person): void {
  db.function('redact', (text: string | null) => text && redact(text));
  db.function('redact_json', (json: string | null) => json && redactJson(json, redact));
}

function selectItems(
  db: Db,
  condition: string,
  values: Record<string, unknown>,
  isOfEntry = false,
): PersonItem[] {
  return db
    .prepare<object, PersonItem>(
      `SELECT ${FILE}, number, kind, label, reference, key, lower(hex(fingerprint)) AS fingerprint FROM items WHERE ${condition}`,
    )
    .all(values)
    .map((item) => ({ ...item, isOfEntry }));
}

/** Finds a customer's cards by the merchant's ID, a second ID or a carried address, and then those cards' other rows. */
function customerCards(db: Db, person: Person): PersonItem[] {
  const ofCardFile = `kind = 'card' AND key IS NULL`;
  const byPlace = `id ${inList('places', itemId('(value ->> 1)', '(value ->> 0)'))}`;
  const asJson = (items: ItemPlace[]): string =>
    JSON.stringify(items.map(({ audit, number }) => [audit, number]));
  const named = selectItems(
    db,
    `${ofCardFile} AND (label = :name COLLATE NOCASE OR reference = :name COLLATE NOCASE OR ${byPlace})`,
    {
      name: person.name,
      places: asJson(carriedMentions(db, person).filter(({ cells }) => person.carriesAddress(cells))),
    },
  );
  if (named.length === 0) return [];
  // Another file may have the card with no ID, or under the second ID alone.
  return selectItems(
    db,
    `${ofCardFile} AND (${byPlace} OR label ${inList('labels')}
      OR (label = '' AND full_number OR label ${inList('references')}) AND fingerprint ${inList('fingerprints', 'unhex(value)')})`,
    {
      places: asJson(named),
      labels: JSON.stringify(named.flatMap(({ label }) => label || [])),
      references: JSON.stringify(named.flatMap(({ reference }) => reference || [])),
      fingerprints: JSON.stringify(named.map(({ fingerprint }) => fingerprint)),
    },
  );
}

export type ItemPlace = Pick<PersonItem, 'audit' | 'number'>;

/** The matches whose carried cells mention the person, with those cells. */
export function carriedMentions(db: Db, person: Person): (ItemPlace & { cells: Record<string, string> })[] {
  if (!person.addressKey) return [];
  defineRedact(db, person);
  return db
    .prepare<[], ItemPlace & { cells: string; names: string }>(
      `SELECT audit, item AS number, cells, ifnull(facts ->> 'carry', '[]') AS names
      FROM carried JOIN audits ON audits.number = audit WHERE redact_json(cells) != cells`,
    )
    .all()
    .map(({ audit, number, cells, names }) => ({
      audit,
      number,
      cells: cellsByName(JSON.parse(names) as string[], cells),
    }));
}

export function rowsOfPerson(db: Db, person: Person): PersonRows {
  defineRedact(db, person);
  const { addressKey } = person;
  const addresses = addressKey ? selectItems(db, 'key = :addressKey', { addressKey }) : [];
  const linked = `SELECT audit, row FROM address_links WHERE (audit, item) ${inList('addresses', 'value ->> 0, value ->> 1')}`;
  const entries = addressKey
    ? db
        .prepare<object, PersonEntry>(
          `SELECT ${FILE}, key FROM entries
          WHERE (audit, row) IN (${linked}) OR redact(title) != title OR redact(username) != username`,
        )
        .all({ addresses: JSON.stringify(addresses.map(({ audit, number }) => [audit, number])) })
    : [];
  const secrets = [...Map.groupBy(entries, ({ audit }) => audit)].flatMap(([audit, own]) =>
    selectItems(
      db,
      `${itemsOf()} AND kind != 'email' AND row ${inList('rows')}`,
      { audit, rows: JSON.stringify(own.map(({ row }) => row)) },
      true,
    ),
  );
  return { entries, items: [...addresses, ...secrets, ...customerCards(db, person)] };
}

/** Those of the fingerprints that an item other than these has too. */
export function heldByOthers(db: Db, fingerprints: string[], items: PersonItem[]): string[] {
  return db
    .prepare<object, string>(
      `SELECT DISTINCT lower(hex(fingerprint)) FROM items WHERE fingerprint ${inList('fingerprints', 'unhex(value)')}
      AND (audit, number) NOT ${inList('own', 'value ->> 0, value ->> 1')}`,
    )
    .pluck()
    .all({
      fingerprints: JSON.stringify(fingerprints),
      own: JSON.stringify(items.map(({ audit, number }) => [audit, number])),
    });
}

/** The digests that marks on these entries are stored under, where those are not the entries' own keys. */
export function lastingTargets(db: Db, keys: string[]): string[] {
  return db
    .prepare<object, string>(`SELECT lasting FROM mark_targets WHERE target ${inList('keys')}`)
    .pluck()
    .all({ keys: JSON.stringify(keys) });
}

/** `disguise` replaces each digest and fingerprint of theirs in a text. Verdicts and findings stay. */
export function blankRows(
  db: Db,
  person: Person,
  { entries, items }: PersonRows,
  disguise: (text: string) => string,
): void {
  defineRedact(db, person);
  db.function('disguise', (text: string | null) => text && disguise(text));
  const disguised = 'fingerprint = iif(fingerprint IS NULL, NULL, unhex(disguise(lower(hex(fingerprint)))))';
  const ofEntry = db.prepare(
    `UPDATE entries SET key = disguise(key), title = '', site = '', other_sites = NULL, username = '' WHERE audit = :audit AND row = :row`,
  );
  const ofSite = db.prepare('DELETE FROM site_breaches WHERE audit = :audit AND row = :row');
  for (const entry of entries) for (const step of [ofEntry, ofSite]) step.run(entry);
  const ofItem = [
    // With its seal gone it cannot be looked up again, and a re-check gives this as the reason.
    `UPDATE items SET label = '', key = disguise(key), ${disguised}, reference = substr(reference, 1, 0), last4 = substr(last4, 1, 0),
      reason = iif(pending OR reason IS NULL, 'left-out', reason), pending = 0, card_lookup = NULL WHERE id = ${itemId(':number')}`,
    'DELETE FROM sealed_lookups WHERE audit = :audit AND item = :number',
    'DELETE FROM carried WHERE audit = :audit AND item = :number',
  ].map((sql) => db.prepare(sql));
  for (const { audit, number } of items) for (const step of ofItem) step.run({ audit, number });

  const customers = [person.name, ...items.flatMap(({ kind, label }) => (kind === 'card' && label) || [])];
  db.prepare(
    `UPDATE OR REPLACE exposed_secrets SET customer = '', last4 = NULL WHERE customer COLLATE NOCASE ${inList('customers')}`,
  ).run({ customers: JSON.stringify(customers) });
  db.exec(`
    UPDATE OR REPLACE exposed_secrets SET ${disguised}, last4 = NULL WHERE disguise(lower(hex(fingerprint))) != lower(hex(fingerprint));
    UPDATE OR REPLACE marks SET target = disguise(target) WHERE disguise(target) != target;
    UPDATE OR REPLACE mark_targets SET target = disguise(target), lasting = disguise(lasting) WHERE disguise(target || ' ' || lasting) != target || ' ' || lasting`);
  for (const [table, column, redact] of person.addressKey ? MENTIONS : [])
    db.exec(
      `UPDATE OR IGNORE ${table} SET ${column} = ${redact}(${column}) WHERE ${redact}(${column}) != ${column}`,
    );
}

/** Where an address can stand in what is about something else, such as a folder's name or another row's carried cell. */
const MENTIONS = [
  ['entries', 'folder', 'redact'],
  ['entries', 'other_folders', 'redact_json'],
  ['carried', 'cells', 'redact_json'],
  ['audits', 'facts', 'redact_json'],
  ['series', 'name', 'redact'],
];
