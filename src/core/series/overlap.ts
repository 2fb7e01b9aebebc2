// How much of one input was in earlier audits. A large input is judged by an even sample of its rows.
import type { Db } from '../store/database.ts';
import type { StoredEntry } from '../store/entries.ts';
import { itemId, ITEMS_OF_AUDITS, itemsOf } from '../store/item-rows.ts';
import type { NewItem } from '../store/item-writer.ts';
import { joinedNames, OTHER_NAMES, type Names } from '../kinds/vault/other-names.ts';
import { inList } from '../store/sql.ts';

const LARGEST_SAMPLE = 2000;

interface SampledEntry extends Names, Pick<StoredEntry, 'row' | 'key'> {
  /** That of its first password. */
  fingerprint?: Buffer | null;
}

interface SampledItem {
  number: number;
  label: string;
  last4: string | null;
  fingerprint: Buffer | null;
}

/** A vault is known by its entries. A list, or a vault whose entries have no names, is known by its items. */
export interface Sample {
  entries: SampledEntry[];
  items: SampledItem[];
  /** How many entries the whole input has, or else how many items. */
  rows: number;
}

const ENTRY_COLUMNS = 'row, key, site, username, title, folder';
const ITEM_COLUMNS = 'number, label, last4, fingerprint';

/** A power of two, so that a sample taken while reading can be thinned to the one that the whole input gives. */
function strideFor(count: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(count / LARGEST_SAMPLE)));
}

export function emptySample(): Sample {
  return { entries: [], items: [], rows: 0 };
}

/** Samples an input that is not saved, from its batches in order. */
export function addToSample(sample: Sample, entries: StoredEntry[], items: NewItem[]): void {
  sample.rows = entries.at(-1)?.row ?? items.at(-1)?.number ?? sample.rows;
  const stride = strideFor(sample.rows);
  const isSampled = ({ number }: { number: number }): boolean => number % stride === 0;
  const passwords = firstPasswords(items.filter(({ kind }) => kind === 'password'));
  sample.entries = sample.entries
    .concat(
      entries.map((one) => ({ ...one, folder: one.folders[0] ?? '', fingerprint: passwords.get(one.row) })),
    )
    .filter(({ row }) => row % stride === 0);
  sample.items = sample.items.filter(isSampled).concat(
    items.filter(isSampled).map(({ number, label, fingerprint, card }) => ({
      number,
      label,
      fingerprint,
      last4: card?.last4 ?? null,
    })),
  );
}

type Password = Pick<NewItem, 'row' | 'fingerprint'>;

function firstPasswords(inOrder: Password[]): Map<number, Buffer | null> {
  return new Map(inOrder.toReversed().map(({ row, fingerprint }) => [row, fingerprint]));
}

/** How many entries the audit has, or else how many items. */
export function rowCount(db: Db, audit: number): number {
  const last = `SELECT coalesce((SELECT max(row) FROM entries WHERE audit = :audit),
    (SELECT number FROM items WHERE ${itemsOf()} ORDER BY id DESC), 0)`;
  return db.prepare<object, number>(last).pluck().get({ audit }) ?? 0;
}

/** How many of the audit's entries have no names, or else how many of its items have neither an ID nor a secret. */
function countBlank(db: Db, audit: number, ofEntries: boolean): number {
  const blank = ofEntries
    ? `entries WHERE audit = :audit AND site || username || title = ''`
    : `items WHERE ${itemsOf()} AND fingerprint IS NULL AND label = ''`;
  return db.prepare<object, number>(`SELECT count(*) FROM ${blank}`).pluck().get({ audit }) ?? 0;
}

export function storedSample(db: Db, audit: number): Sample {
  const rows = rowCount(db, audit);
  const stride = strideFor(rows);
  const positions = Array.from({ length: Math.floor(rows / stride) }, (_, index) => (index + 1) * stride);
  const sampled = <Row>(sql: string): Row[] =>
    db.prepare<object, Row>(sql).all({ audit, positions: JSON.stringify(positions) });
  const ofRows = `row ${inList('positions')}`;
  const entries = sampled<SampledEntry>(
    `SELECT ${ENTRY_COLUMNS} FROM entries WHERE audit = :audit AND ${ofRows}`,
  );
  const passwords = firstPasswords(
    entries.length > 0
      ? sampled(`SELECT row, fingerprint FROM items WHERE ${itemsOf()} AND kind = 'password' AND ${ofRows}`)
      : [],
  );
  return {
    entries: entries.map((entry) => ({ ...entry, fingerprint: passwords.get(entry.row) })),
    items: sampled(`SELECT ${ITEM_COLUMNS} FROM items WHERE id ${inList('positions', itemId('value'))}`),
    rows,
  };
}

/** The names still tell an entry when its export's IDs have changed, and with its password some of them do. */
function entryIdentities(entry: SampledEntry, namings: typeof OTHER_NAMES): string[] {
  const { key, site, username, title, fingerprint } = entry;
  const someNames = [
    ...namings.map((namesOf) => namesOf(entry)),
    ...(title ? [`${username}\n${title}`] : []),
  ];
  return [
    ...(site || username || title ? [key, joinedNames(entry)] : []),
    ...(fingerprint ? someNames.map((names) => `${fingerprint.toString('hex')}\0${names}`) : []),
  ];
}

/** The label still tells an item under another data key. */
function itemIdentities({ label, last4, fingerprint }: SampledItem): string[] {
  return [fingerprint?.toString('hex'), label && `${label}\n${last4 ?? ''}`].filter((text): text is string =>
    Boolean(text),
  );
}

export interface Overlap {
  /** The share of the input, from 0 to 1, that the audits hold too. */
  share: number;
  /** About how many of their rows the input still has. A customer counts whatever has become of the card. */
  rows: number;
}

export function overlap(db: Db, { entries, items, rows }: Sample, audits: number[]): Overlap {
  const named = entries.filter(({ site, username, title }) => site || username || title);
  // Nothing shows whether a blank row was there before, so as many count as the first of the audits had.
  const inAll = (sampled: number, held: number, blank: number): number =>
    Math.min(sampled, held) * strideFor(rows) +
    (blank && Math.min(blank * strideFor(rows), countBlank(db, audits[0] ?? 0, named.length > 0)));
  if (named.length > 0) {
    const values = {
      audits: JSON.stringify(audits),
      texts: JSON.stringify(named.flatMap((entry) => [entry.key, joinedNames(entry)])),
      fingerprints: JSON.stringify(named.flatMap(({ fingerprint }) => fingerprint?.toString('hex') ?? [])),
    };
    const candidates = db
      .prepare<object, SampledEntry & { audit: number }>(
        `SELECT audit, ${ENTRY_COLUMNS}, NULL AS fingerprint FROM entries WHERE audit ${inList('audits')}
        AND (key ${inList('texts')} OR site || char(10) || username || char(10) || title ${inList('texts')})
        UNION ALL
        SELECT entries.audit, entries.row, entries.key, site, username, title, folder, fingerprint FROM ${ITEMS_OF_AUDITS}
        CROSS JOIN entries ON entries.audit = items.audit AND entries.row = items.row
        WHERE fingerprint ${inList('fingerprints', 'unhex(value)')}`,
      )
      .all(values);
    const identities = named.map((entry) => entryIdentities(entry, OTHER_NAMES));
    const wanted = new Set(identities.flat());
    const asStored = (entry: SampledEntry): string[] => entryIdentities(entry, [joinedNames]);
    const found = candidates.filter((entry) => asStored(entry).some((one) => wanted.has(one)));
    const count = countHeld(identities, found.flatMap(asStored));
    const held = new Set(found.map(({ audit, row }) => `${audit} ${row}`)).size;
    return { share: count / named.length, rows: inAll(count, held, entries.length - named.length) };
  }
  const held = db
    .prepare<object, SampledItem>(
      `SELECT ${ITEM_COLUMNS} FROM ${ITEMS_OF_AUDITS}
      WHERE fingerprint ${inList('fingerprints', 'unhex(value)')} OR label ${inList('labels')}`,
    )
    .all({
      audits: JSON.stringify(audits),
      fingerprints: JSON.stringify(items.flatMap(({ fingerprint }) => fingerprint?.toString('hex') ?? [])),
      labels: JSON.stringify(items.flatMap(({ label }) => label || [])),
    });
  const known = items.map(itemIdentities).filter(({ length }) => length > 0);
  const withLabel = (item: SampledItem): string[] => [
    ...itemIdentities(item),
    ...(item.label ? [item.label] : []),
  ];
  return {
    share: countHeld(known, held.flatMap(itemIdentities)) / (known.length || 1),
    rows: inAll(
      countHeld(items.map(withLabel), held.flatMap(withLabel)),
      held.length,
      items.length - known.length,
    ),
  };
}

function countHeld(rows: string[][], held: string[]): number {
  const known = new Set(held);
  return rows.filter((identities) => identities.some((identity) => known.has(identity))).length;
}
