// An audit's items, with just what pairing them with another audit's and judging the change need.
import type { Db } from './database.ts';
import {
  EXPOSURE_IDS,
  IS_MATCH,
  isIndexedVerdict,
  itemId,
  itemsOf,
  VERDICT_CODE,
  type ItemRow,
} from './item-rows.ts';
import { isMatch, VERDICTS } from '../../shared/verdicts.ts';
import { inList } from './sql.ts';

const FIELDS = [
  'number',
  'row',
  'kind',
  'label',
  'verdict',
  'findings',
  'reason',
  'guess',
  'source',
  'answered_by',
  'key',
  'reference',
  'last4',
  'brand',
  'full_number',
  'strength',
  'weakness',
  'reuse_group',
] as const;

export interface ComparedItem extends Pick<ItemRow, (typeof FIELDS)[number]> {
  /** As hex; empty when it has none. */
  fingerprint: string;
  /** A JSON array of IDs, or null. */
  exposures: string | null;
}

const COLUMNS = `${FIELDS.join()}, lower(hex(fingerprint)) AS fingerprint, ${EXPOSURE_IDS} AS exposures`;

/** `needsAttention` in SQL, so that a million rows need not be read to find a few. */
const NOTABLE = `(${IS_MATCH} OR findings != 0 OR (verdict = ${VERDICT_CODE['not-checked']} AND reason != 'left-out'))`;

function select(db: Db, audit: number, condition: string, values = {}, from = 'items'): ComparedItem[] {
  return db
    .prepare<object, ComparedItem>(`SELECT ${COLUMNS} FROM ${from} WHERE ${condition}`)
    .all({ audit, ...values })
    .sort((first, second) => first.number - second.number);
}

export function allComparedItems(db: Db, audit: number): ComparedItem[] {
  return select(db, audit, itemsOf());
}

export function notableItems(db: Db, audit: number): ComparedItem[] {
  return select(db, audit, `${itemsOf()} AND ${NOTABLE}`);
}

export function matchedItems(db: Db, audit: number): ComparedItem[] {
  return VERDICTS.filter(isMatch)
    .flatMap((verdict) =>
      select(
        db,
        audit,
        `audit = :audit AND ${isIndexedVerdict(verdict)}`,
        {},
        'items INDEXED BY items_by_verdict',
      ),
    )
    .sort((first, second) => first.number - second.number);
}

export function numberedItems(db: Db, audit: number, numbers: number[]): ComparedItem[] {
  return select(db, audit, `id ${inList('numbers', itemId('value'))}`, {
    numbers: JSON.stringify(numbers),
  });
}

/** Whatever an item is known by. */
export type Marker = Partial<Pick<ComparedItem, 'key' | 'label' | 'reference' | 'fingerprint'>>;

/** The items that share a key, an ID or a secret with one of `markers`, in one pass over the audit. */
export function relatedItems(db: Db, audit: number, markers: Marker[]): ComparedItem[] {
  const values: Record<string, string> = {};
  const tests = (['key', 'label', 'reference', 'fingerprint'] as const).flatMap((column) => {
    // An item with a key needs no other name.
    const wanted = markers.flatMap((marker) => (column === 'key' || !marker.key ? marker[column] || [] : []));
    values[column] = JSON.stringify(wanted);
    const value = column === 'fingerprint' ? 'unhex(value)' : 'value';
    return wanted.length > 0 ? `items.${column} ${inList(column, value)}` : [];
  });
  return tests.length > 0 ? select(db, audit, `${itemsOf()} AND (${tests.join(' OR ')})`, values) : [];
}

/** The first card of each brand and form that ends in one of these. */
export function cardsEndingIn(db: Db, audit: number, endings: string[]): ComparedItem[] {
  const firsts = `SELECT min(id) FROM items WHERE ${itemsOf()} AND last4 ${inList('endings')}
    GROUP BY last4, brand, full_number`;
  return select(db, audit, `id IN (${firsts})`, { endings: JSON.stringify(endings) });
}

/** A title or a header above the first row puts a spreadsheet's own row numbers a little ahead of ours. */
const LARGEST_ROW_OFFSET = 10;

/** Whether the column only numbers the rows, and so names another card as soon as a row is removed. */
export function countsRows(db: Db, audit: number, column: 'label' | 'reference'): boolean {
  const digits = `ltrim(${column}, '#')`;
  const offset = `CAST(${digits} AS INTEGER) - row`;
  const exception = db.prepare(`
    SELECT 1 FROM items WHERE ${itemsOf()} AND ${column} != '' AND (${digits} GLOB '*[^0-9]*'
      OR abs(${offset}) > ${LARGEST_ROW_OFFSET} OR ${offset} != (SELECT ${offset} FROM items WHERE id = ${itemId('1')}))`);
  return exception.get({ audit }) === undefined;
}

interface UnreadableRows extends Record<'label' | 'reference' | 'count', number> {
  /** Empty unless they are cards whose last four digits can be trusted. */
  last4: string;
}

/**
 * Tells whether a row that seems to have left may only have become unreadable. It may if more rows are unreadable than
 * before, not counting those that a name, an ID or another last four tell apart. `earlier` is 0 where no audit is left.
 */
export function unreadableTest(db: Db, later: number, earlier: number): (last4?: string | null) => boolean {
  const unreadable = db.prepare<object, UnreadableRows>(
    `SELECT label != '' AS label, ifnull(reference, '') != '' AS reference,
      iif(reason = 'invalid-number', '', ifnull(last4, '')) AS last4, count(*) AS count
    FROM items INDEXED BY items_by_verdict WHERE audit = :audit AND ${isIndexedVerdict('not-checked')}
      AND fingerprint IS NULL AND reason != 'left-out' GROUP BY 1, 2, 3`,
  );
  const now = unreadable.all({ audit: later });
  if (now.length === 0) return () => false;
  const ids = (['label', 'reference'] as const).filter(
    (column) =>
      now.some((rows) => rows[column]) &&
      !countsRows(db, earlier || later, column) &&
      !countsRows(db, later, column),
  );
  const added = new Map<string, number>();
  for (const [sign, groups] of [
    [1, now],
    [-1, unreadable.all({ audit: earlier })],
  ] as const)
    for (const rows of groups)
      if (!ids.some((column) => rows[column]))
        added.set(rows.last4, (added.get(rows.last4) ?? 0) + sign * rows.count);
  return (last4) => ['', last4 ?? ''].some((ending) => (added.get(ending) ?? 0) > 0);
}
