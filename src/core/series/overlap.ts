// How much of one input was in an earlier audit. A large input is judged by an even sample of its rows.
import type { Db } from '../store/database.ts';
import type { StoredEntry } from '../store/entries.ts';
import { itemsOf } from '../store/item-rows.ts';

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
}

const ENTRY_COLUMNS = 'row, key, site, username, title';
const ITEM_COLUMNS = 'number, label, last4, fingerprint';

/** A power of two, so that a sample taken while reading can be thinned to the one that the whole input gives. */
function strideFor(count: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(count / LARGEST_SAMPLE)));
}

/** Samples an input that is not saved, from its batches in order. */
export function addToSample(
  sample: Sample,
  entries: SampledEntry[],
  items: (Omit<SampledItem, 'last4'> & { card?: { last4: string } })[],
): void {
  const entryStride = strideFor(entries.at(-1)?.row ?? 0);
  const itemStride = strideFor(items.at(-1)?.number ?? 0);
  const isSampled = ({ number }: { number: number }): boolean => number % itemStride === 0;
  sample.entries = sample.entries.concat(entries).filter(({ row }) => row % entryStride === 0);
  sample.items = sample.items.filter(isSampled).concat(
    items.filter(isSampled).map(({ number, label, fingerprint, card }) => ({
      number,
      label,
      fingerprint,
      last4: card?.last4 ?? null,
    })),
  );
}

export function storedSample(db: Db, audit: number): Sample {
  function sampled<Row>(columns: string, from: string, position: string, last: string): Row[] {
    const count = db
      .prepare<{ audit: number }, number>(`SELECT ${position} FROM ${from} ORDER BY ${last} DESC`)
      .pluck()
      .get({ audit });
    return db
      .prepare<{ audit: number }, Row>(
        `SELECT ${columns} FROM ${from} AND ${position} % ${strideFor(count ?? 0)} = 0`,
      )
      .all({ audit });
  }
  return {
    entries: sampled(ENTRY_COLUMNS, 'entries WHERE audit = :audit', 'row', 'row'),
    items: sampled(ITEM_COLUMNS, `items WHERE ${itemsOf()}`, 'number', 'id'),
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

/** The share of the sample, from 0 to 1, that the audit holds too. */
export function overlap(db: Db, { entries, items }: Sample, audit: number): number {
  const among = (name: string, value = 'value'): string => `IN (SELECT ${value} FROM json_each(:${name}))`;
  const named = entries.map(entryIdentities).filter(({ length }) => length > 0);
  if (named.length > 0) {
    const held = db
      .prepare<object, SampledEntry>(
        `SELECT ${ENTRY_COLUMNS} FROM entries WHERE audit = :audit
        AND (key ${among('texts')} OR site || char(10) || username || char(10) || title ${among('texts')})`,
      )
      .all({ audit, texts: JSON.stringify(named.flat()) });
    return shareHeld(named, held.flatMap(entryIdentities));
  }
  const held = db
    .prepare<object, SampledItem>(
      `SELECT ${ITEM_COLUMNS} FROM items WHERE ${itemsOf()}
      AND (fingerprint ${among('fingerprints', 'unhex(value)')} OR label ${among('labels')})`,
    )
    .all({
      audit,
      fingerprints: JSON.stringify(items.flatMap(({ fingerprint }) => fingerprint?.toString('hex') ?? [])),
      labels: JSON.stringify(items.flatMap(({ label }) => label || [])),
    });
  return shareHeld(
    items.map(itemIdentities).filter(({ length }) => length > 0),
    held.flatMap(itemIdentities),
  );
}

function shareHeld(rows: string[][], held: string[]): number {
  const known = new Set(held);
  return (
    rows.filter((identities) => identities.some((identity) => known.has(identity))).length /
    (rows.length || 1)
  );
}
