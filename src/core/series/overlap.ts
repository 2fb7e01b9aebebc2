// How much of one input was in earlier audits. A large input is judged by an even sample of its rows.
import type { Db } from '../store/database.ts';
import type { StoredEntry } from '../store/entries.ts';
import { itemId, ITEMS_OF_AUDITS, itemsOf } from '../store/item-rows.ts';

const LARGEST_SAMPLE = 2000;

type SampledEntry = Pick<StoredEntry, 'row' | 'key' | 'site' | 'username' | 'title'>;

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

const ENTRY_COLUMNS = 'row, key, site, username, title';
const ITEM_COLUMNS = 'number, label, last4, fingerprint';

/** A power of two, so that a sample taken while reading can be thinned to the one that the whole input gives. */
function strideFor(count: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(count / LARGEST_SAMPLE)));
}

export function emptySample(): Sample {
  return { entries: [], items: [], rows: 0 };
}

/** Samples an input that is not saved, from its batches in order. */
export function addToSample(
  sample: Sample,
  entries: SampledEntry[],
  items: (Omit<SampledItem, 'last4'> & { card?: { last4: string } })[],
): void {
  sample.rows = entries.at(-1)?.row ?? items.at(-1)?.number ?? sample.rows;
  const stride = strideFor(sample.rows);
  const isSampled = ({ number }: { number: number }): boolean => number % stride === 0;
  sample.entries = sample.entries.concat(entries).filter(({ row }) => row % stride === 0);
  sample.items = sample.items.filter(isSampled).concat(
    items.filter(isSampled).map(({ number, label, fingerprint, card }) => ({
      number,
      label,
      fingerprint,
      last4: card?.last4 ?? null,
    })),
  );
}

/** As `Sample.rows`. */
export function rowCount(db: Db, audit: number): number {
  const last = `SELECT coalesce((SELECT max(row) FROM entries WHERE audit = :audit),
    (SELECT number FROM items WHERE ${itemsOf()} ORDER BY id DESC), 0)`;
  return db.prepare<object, number>(last).pluck().get({ audit }) ?? 0;
}

export function storedSample(db: Db, audit: number): Sample {
  const rows = rowCount(db, audit);
  const stride = strideFor(rows);
  const positions = Array.from({ length: Math.floor(rows / stride) }, (_, index) => (index + 1) * stride);
  const sampled = <Row>(sql: string): Row[] =>
    db.prepare<object, Row>(sql).all({ audit, positions: JSON.stringify(positions) });
  return {
    entries: sampled(
      `SELECT ${ENTRY_COLUMNS} FROM entries WHERE audit = :audit AND row IN (SELECT value FROM json_each(:positions))`,
    ),
    items: sampled(
      `SELECT ${ITEM_COLUMNS} FROM items WHERE id IN (SELECT ${itemId('value')} FROM json_each(:positions))`,
    ),
    rows,
  };
}

/** The names still tell an entry when its export's IDs have changed. */
function entryIdentities({ key, site, username, title }: SampledEntry): string[] {
  return site || username || title ? [key, [site, username, title].join('\n')] : [];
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
  const among = (name: string, value = 'value'): string => `IN (SELECT ${value} FROM json_each(:${name}))`;
  const inAll = (sampled: number, held: number): number => Math.min(sampled, held) * strideFor(rows);
  const named = entries.map(entryIdentities).filter(({ length }) => length > 0);
  if (named.length > 0) {
    const held = db
      .prepare<object, SampledEntry>(
        `SELECT ${ENTRY_COLUMNS} FROM entries WHERE audit ${among('audits')}
        AND (key ${among('texts')} OR site || char(10) || username || char(10) || title ${among('texts')})`,
      )
      .all({ audits: JSON.stringify(audits), texts: JSON.stringify(named.flat()) });
    const count = countHeld(named, held.flatMap(entryIdentities));
    // Nothing shows whether an entry with no names was there before, so it is not held against the file.
    const nameless = entries.length - named.length;
    return { share: count / named.length, rows: inAll(count + nameless, held.length + nameless) };
  }
  const held = db
    .prepare<object, SampledItem>(
      `SELECT ${ITEM_COLUMNS} FROM ${ITEMS_OF_AUDITS}
      WHERE fingerprint ${among('fingerprints', 'unhex(value)')} OR label ${among('labels')}`,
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
  const blank = items.length - known.length;
  return {
    share: countHeld(known, held.flatMap(itemIdentities)) / (known.length || 1),
    rows: inAll(countHeld(items.map(withLabel), held.flatMap(withLabel)) + blank, held.length + blank),
  };
}

function countHeld(rows: string[][], held: string[]): number {
  const known = new Set(held);
  return rows.filter((identities) => identities.some((identity) => known.has(identity))).length;
}
