import { findingsToBits } from '../../shared/findings.ts';
import type { QueryInput } from '../../shared/queries.ts';
import { isMatch, VERDICTS, type Verdict } from '../../shared/verdicts.ts';
import type { StoredAudit } from './audits.ts';
import { prepared, type Db } from './database.ts';
import {
  EXPOSURE_IDS,
  IS_CLEAR_CARD,
  IS_MATCH,
  itemId,
  itemsOf,
  VERDICT_CODE,
  type ItemRow,
} from './item-rows.ts';

export type ItemFilter = Omit<QueryInput<'items'>, 'id' | 'after' | 'limit'> & { withoutMatches?: true };

export interface ItemPageRow extends Omit<ItemRow, 'fingerprint'> {
  /** As hex, or empty. Pages skip it for speed where `IS_CLEAR_CARD` holds, so a decision reads its rows by number. */
  fingerprint: string;
  /** A JSON array, or null. */
  exposures: string | null;
  /** The value that it was sorted by. */
  sorted: string | number;
}

/** The last row of the page before: pages are found by key, as an offset would be counted out row by row. */
export type ItemCursor = [sorted: string | number, number: number];

const ROWS_PER_STEP = 2000;

const COLUMNS = `number, verdict, findings, label, reference, last4, brand, full_number, kind, pending, file, row, sheet, line,
  reason, guess, source, answered_by, key, coincidence, strength, weakness, commonness, meets, reuse_group, similar_group,
  ${EXPOSURE_IDS} AS exposures`;
const PAGE_COLUMNS = `${COLUMNS}, iif(${IS_CLEAR_CARD}, '', lower(hex(fingerprint))) AS fingerprint`;

const SORTED_BY = {
  verdict: `CASE verdict ${VERDICTS.map((verdict, rank) => `WHEN ${VERDICT_CODE[verdict]} THEN ${rank}`).join(' ')} END`,
  row: 'id',
  label: 'label COLLATE NOCASE',
  brand: `ifnull(brand, '')`,
  last4: `ifnull(last4, '')`,
};

type PagedAudit = Pick<StoredAudit, 'number' | 'state'>;

export function itemPage(
  db: Db,
  audit: PagedAudit,
  filter: ItemFilter,
  after: ItemCursor | undefined,
  limit: number,
): ItemPageRow[] {
  if ((filter.sort ?? 'verdict') !== 'verdict' || (testsEveryRow(filter) && !filter.verdict))
    return select(db, audit, filter, after, limit);

  // A verdict at a time, since within one verdict the order is that of the rows.
  const ordered = filter.descending ? VERDICTS.toReversed() : VERDICTS;
  const from = after ? ordered.findIndex((verdict) => VERDICTS.indexOf(verdict) === after[0]) : 0;
  const rows: ItemPageRow[] = [];
  for (const [step, verdict] of ordered.slice(from).entries()) {
    if (rows.length === limit || (filter.verdict ?? verdict) !== verdict) continue;
    if (filter.withoutMatches && isMatch(verdict)) continue;
    const part = { ...filter, verdict, sort: 'row' } as const;
    for (const row of select(db, audit, part, step === 0 ? after : undefined, limit - rows.length))
      rows.push(Object.assign(row, { sorted: VERDICTS.indexOf(verdict) }));
  }
  return rows;
}

/** Then reading the table through is several times faster than reaching each row from the index. */
function testsEveryRow({ search, finding, exposureId }: ItemFilter): boolean {
  return Boolean(search?.trim() || finding || exposureId);
}

/** Whether `items_by_verdict` holds every row of this verdict. */
function isIndexed({ state }: PagedAudit, verdict: Verdict): boolean {
  return verdict !== 'not-found' && (verdict !== 'not-checked' || state === 'complete');
}

function select(
  db: Db,
  audit: PagedAudit,
  filter: ItemFilter,
  after: ItemCursor | undefined,
  limit: number,
): ItemPageRow[] {
  const { sort = 'verdict', descending } = filter;
  const search = filter.search?.trim();
  const sorted = SORTED_BY[sort];
  const [beyond, direction] = descending ? ['<', 'DESC'] : ['>', 'ASC'];
  const usesIndex = filter.verdict && isIndexed(audit, filter.verdict) && !testsEveryRow(filter);
  // SQLite seeks by only one bound on each side, so a cursor takes the place of the audit's own.
  const range = after && sort === 'row' ? (descending ? ['0', ':number - 1'] : [':number']) : [];

  const conditions = [
    itemsOf(':audit', ...range),
    usesIndex && `audit = :audit AND verdict != ${VERDICT_CODE['not-found']} AND card_lookup IS NULL`,
    filter.verdict && 'verdict = :verdict',
    filter.withoutMatches && `NOT ${IS_MATCH}`,
    filter.kind && 'kind = :kind',
    filter.finding && 'findings & :finding',
    filter.exposureId &&
      `id IN (SELECT ${itemId('item')} FROM item_exposures WHERE audit = :audit AND exposure = :exposure)`,
    search && `(${searchTests(search).join(' OR ')})`,
    after && sort !== 'row' && `(${sorted}, id) ${beyond} (:sorted, ${itemId(':number')})`,
  ];
  const order = sort === 'row' ? `id ${direction}` : `${sorted} ${direction}, id ${direction}`;
  const page = `FROM items ${usesIndex ? 'INDEXED BY items_by_verdict' : ''}
    WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY ${order} LIMIT :limit`;
  return prepared<Record<string, unknown>, ItemPageRow>(
    db,
    // Any other order takes a sort, which is quicker on the keys alone.
    sort === 'row'
      ? `SELECT ${PAGE_COLUMNS}, id AS sorted ${page}`
      : `SELECT ${PAGE_COLUMNS}, sorted FROM (SELECT id, ${sorted} AS sorted ${page}) CROSS JOIN items USING (id)`,
  ).all({
    audit: audit.number,
    limit,
    search,
    kind: filter.kind,
    verdict: filter.verdict && VERDICT_CODE[filter.verdict],
    finding: filter.finding && findingsToBits([filter.finding]),
    exposure: filter.exposureId,
    pattern: `%${search?.replace(/[\\%_]/g, '\\$&')}%`,
    sorted: after?.[0],
    number: after?.[1],
  });
}

/** Each runs on every row of a huge file, so the slow ones are spared where they cannot hold. */
function searchTests(search: string): string[] {
  return [
    `label LIKE :pattern ESCAPE '\\'`,
    `reference != '' AND reference LIKE :pattern ESCAPE '\\'`,
    /^\d+$/.test(search) ? 'last4 = :search' : 'brand = :search COLLATE NOCASE',
  ];
}

export function itemByNumber(db: Db, audit: PagedAudit, number: number): ItemPageRow | undefined {
  return itemsByNumber(db, audit, [number])[0];
}

/** Those that exist, in the file's order. */
export function itemsByNumber(db: Db, audit: PagedAudit, numbers: number[]): ItemPageRow[] {
  return prepared<{ audit: number; numbers: string }, ItemPageRow>(
    db,
    `SELECT ${COLUMNS}, lower(hex(fingerprint)) AS fingerprint, id AS sorted FROM items
      WHERE id IN (SELECT ${itemId('value')} FROM json_each(:numbers) WHERE value <= 0xffffffff) ORDER BY id`,
  ).all({ audit: audit.number, numbers: JSON.stringify(numbers) });
}

/** In bounded memory. No statement stays open between pages, so other queries can run meanwhile. */
export function* allItemRows(
  db: Db,
  audit: PagedAudit,
  filter: ItemFilter = { sort: 'row' },
): Generator<ItemPageRow> {
  for (let after: ItemCursor | undefined; ;) {
    const rows = itemPage(db, audit, filter, after, ROWS_PER_STEP);
    yield* rows;
    const last = rows.at(-1);
    if (!last || rows.length < ROWS_PER_STEP) return;
    after = [last.sorted, last.number];
  }
}
