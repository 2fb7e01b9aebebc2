import type { Db } from './database.ts';
import { itemsOf, VERDICT_CODE, type ItemRow } from './item-rows.ts';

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
  | 'key'
  | 'reference'
  | 'last4'
  | 'strength'
> {
  /** As hex; empty when it has none. */
  fingerprint: string;
  /** Its entry's site, username and title, which still name it when the export's IDs have changed. */
  names: string | null;
}

const NOTABLE = `(verdict <= ${VERDICT_CODE.possible} OR findings != 0 OR (verdict = ${VERDICT_CODE['not-checked']} AND reason != 'left-out'))`;

/** Whether the item has a match or a finding, or went unchecked against the user's will. */
export function isNotable({ verdict, findings, reason }: ComparedItem): boolean {
  return (
    verdict <= VERDICT_CODE.possible ||
    findings !== 0 ||
    (verdict === VERDICT_CODE['not-checked'] && reason !== 'left-out')
  );
}

/**
 * An audit's items, to compare with another's. With `notableIn`, a huge audit gives only the items that
 * share an ID or a fingerprint with a notable item of either audit.
 */
export function comparedItems(db: Db, audit: number, notableIn?: number): ComparedItem[] {
  const notable = (column: string): string =>
    `${column} IN (SELECT ${column} FROM items WHERE (${itemsOf()} OR ${itemsOf(':other')}) AND ${NOTABLE} AND ${column} != '')`;
  const filter =
    notableIn === undefined
      ? ''
      : `AND (${NOTABLE} OR ${['label', 'reference', 'fingerprint'].map(notable).join(' OR ')})`;
  return db
    .prepare<Record<string, number | undefined>, ComparedItem>(
      `
      SELECT number, row, kind, label, verdict, findings, reason, source, key, reference, last4, strength, hex(fingerprint) AS fingerprint,
        CASE WHEN key IS NOT NULL AND kind != 'email' THEN
          (SELECT nullif(site || char(10) || username || char(10) || title, char(10, 10)) FROM entries WHERE audit = :audit AND row = items.row)
        END AS names
      FROM items WHERE ${itemsOf()} ${filter} ORDER BY id`,
    )
    .all({ audit, other: notableIn });
}
