import type { QueryInput } from '../../shared/queries.ts';
import type { Verdict } from '../../shared/verdicts.ts';
import type { StoredAudit } from './audits.ts';
import { prepared, type Db } from './database.ts';
import {
  EXPOSURE_IDS,
  IS_CLEAR_CARD,
  isIndexedVerdict,
  itemId,
  itemsOf,
  type ItemRow,
  VERDICT_CODE,
} from './item-rows.ts';
import { inList } from './sql.ts';

export type ItemFilter = Pick<QueryInput<'items'>, 'kind' | 'verdict' | 'exposureId'>;

export interface ItemPageRow extends Omit<ItemRow, 'fingerprint'> {
  /** As hex, or empty. Pages skip it for speed where `IS_CLEAR_CARD` holds. */
  fingerprint: string;
  /** A JSON array, or null. */
  exposures: string | null;
}

const ROWS_PER_STEP = 2000;

const COLUMNS = `number, verdict, findings, label, reference, last4, brand, full_number, kind, pending, file, row, sheet, line,
  reason, guess, source, found_at, answered_by, key, coincidence, strength, weakness, commonness, meets, reuse_group,
  similar_group, ${EXPOSURE_IDS} AS exposures`;
const FINGERPRINT = 'lower(hex(fingerprint))';

type PagedAudit = Pick<StoredAudit, 'number' | 'state'>;

/** Whether `items_by_verdict` holds every row of this verdict. */
export function isIndexed({ state }: PagedAudit, verdict: Verdict): boolean {
  return verdict !== 'not-found' && (verdict !== 'not-checked' || state === 'complete');
}

/** A page of items in the file's order, after the item of this number. An offset would be counted out row by row. */
export function itemPage(
  db: Db,
  audit: PagedAudit,
  filter: ItemFilter,
  after: number,
  limit: number,
): ItemPageRow[] {
  const { kind, verdict, exposureId } = filter;
  const usesIndex = verdict && isIndexed(audit, verdict);
  const conditions = [
    itemsOf(':audit', ':after'),
    usesIndex
      ? `audit = :audit AND ${isIndexedVerdict(verdict)}`
      : verdict && `verdict = ${VERDICT_CODE[verdict]}`,
    kind && 'kind = :kind',
    exposureId &&
      `id IN (SELECT ${itemId('item')} FROM item_exposures WHERE audit = :audit AND exposure = :exposureId)`,
  ];
  return prepared<object, ItemPageRow>(
    db,
    `SELECT ${COLUMNS}, iif(${IS_CLEAR_CARD}, '', ${FINGERPRINT}) AS fingerprint
    FROM items ${usesIndex ? 'INDEXED BY items_by_verdict' : ''}
    WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY id LIMIT :limit`,
  ).all({ audit: audit.number, after, limit, kind, exposureId });
}

function select(db: Db, audit: PagedAudit, condition: string, numbers: number[]): ItemPageRow[] {
  return prepared<object, ItemPageRow>(
    db,
    `SELECT ${COLUMNS}, ${FINGERPRINT} AS fingerprint FROM items WHERE ${condition} ORDER BY id`,
  ).all({ audit: audit.number, numbers: JSON.stringify(numbers) });
}

/** The items with these numbers that exist, in the file's order. */
export function itemsByNumber(db: Db, audit: PagedAudit, numbers: number[]): ItemPageRow[] {
  return select(
    db,
    audit,
    `id IN (SELECT ${itemId('value')} FROM json_each(:numbers) WHERE value <= 0xffffffff)`,
    numbers,
  );
}

/** The passwords and cards of these entries. */
export function itemsOfEntries(db: Db, audit: PagedAudit, rows: number[]): ItemPageRow[] {
  return select(db, audit, `${itemsOf()} AND row ${inList('numbers')} AND kind != 'email'`, rows);
}

/** Reads every item, a page at a time. No statement stays open between pages, so other queries can run meanwhile. */
export function* allItemRows(db: Db, audit: PagedAudit, filter: ItemFilter = {}): Generator<ItemPageRow> {
  for (let after = 0; ;) {
    const rows = itemPage(db, audit, filter, after, ROWS_PER_STEP);
    yield* rows;
    const last = rows.at(-1);
    if (!last || rows.length < ROWS_PER_STEP) return;
    after = last.number;
  }
}
