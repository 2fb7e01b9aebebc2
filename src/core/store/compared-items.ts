import type { Db } from './database.ts';
import { EXPOSURE_IDS, IS_MATCH, itemId, itemsOf, VERDICT_CODE, type ItemRow } from './item-rows.ts';

export interface ComparedItem extends Pick<
  ItemRow,
  | 'number'
  | 'row'
  | 'kind'
  | 'label'
  | 'verdict'
  | 'findings'
  | 'reason'
  | 'source'
  | 'answered_by'
  | 'key'
  | 'reference'
  | 'last4'
  | 'full_number'
  | 'strength'
> {
  /** As hex; empty when it has none. */
  fingerprint: string;
  /** Its entry's site, username and title, which still name it when the export's IDs have changed. */
  names: string | null;
  /** A JSON array of IDs, or null. */
  exposures: string | null;
}

/** The items with a match, or all that need attention. */
export type Scope = 'matches' | 'notable';

/** `needsAttention` in SQL, so that a million rows need not be read to find a few. */
const NOTABLE = `(${IS_MATCH} OR findings != 0 OR (verdict = ${VERDICT_CODE['not-checked']} AND reason != 'left-out'))`;

const COLUMNS = `audit, number, row, kind, label, verdict, findings, reason, source, answered_by, key, reference, last4, full_number, strength,
  hex(fingerprint) AS fingerprint, ${EXPOSURE_IDS} AS exposures,
  CASE WHEN key IS NOT NULL AND kind != 'email' THEN
    (SELECT nullif(site || char(10) || username || char(10) || title, char(10, 10)) FROM entries WHERE audit = items.audit AND row = items.row)
  END AS names`;

const BOTH_AUDITS = `(${itemsOf(':before')} OR ${itemsOf(':after')})`;

/** The notable items, those that share an ID with one, and every other row that holds one of their cards. */
const withRelated = (notable: string): string => `
  WITH notable AS MATERIALIZED (SELECT label, reference FROM items WHERE ${BOTH_AUDITS} AND ${notable}),
  related AS MATERIALIZED (
    SELECT id, fingerprint FROM items WHERE ${BOTH_AUDITS} AND (${notable}
      OR label IN (SELECT label FROM notable WHERE label != '') OR reference IN (SELECT reference FROM notable WHERE reference != '')))
  SELECT ${COLUMNS} FROM items
  WHERE ${BOTH_AUDITS} AND (id IN (SELECT id FROM related) OR fingerprint IN (SELECT fingerprint FROM related)) ORDER BY id`;

/** The items of two audits. Card files can be huge, so `only` leaves out the rows that no change can concern. */
export function comparedItems(
  db: Db,
  before: number,
  after: number,
  only?: Scope,
): [before: ComparedItem[], after: ComparedItem[]] {
  const rows = db
    .prepare<{ before: number; after: number }, ComparedItem & { audit: number }>(
      only
        ? withRelated(only === 'matches' ? IS_MATCH : NOTABLE)
        : `SELECT ${COLUMNS} FROM items WHERE ${BOTH_AUDITS} ORDER BY id`,
    )
    .all({ before, after });
  return [rows.filter(({ audit }) => audit === before), rows.filter(({ audit }) => audit === after)];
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
