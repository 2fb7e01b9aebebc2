import type { QueryInput } from '../../shared/queries.ts';
import { FINDINGS } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';
import { toBits, VERDICT_CODE, type ItemRow } from './item-rows.ts';

export type ItemFilter = Omit<QueryInput<'items'>, 'id' | 'after' | 'limit'>;

export interface ItemPageRow extends ItemRow {
  /** A JSON array, or null. */
  exposures: string | null;
  /** The value that it was sorted by. */
  sorted: string | number;
}

/** The last row of the page before: pages are found by key, as an offset would be counted out row by row. */
export type ItemCursor = [sorted: string | number, number: number];

const ROWS_PER_STEP = 2000;

const SORTED_BY = {
  verdict: 'verdict',
  row: 'number',
  label: 'label COLLATE NOCASE',
  brand: `ifnull(brand, '')`,
  last4: `ifnull(last4, '')`,
};

/** Only a match can have exposures, which spares the other rows the look-up. */
const EXPOSURES = `CASE WHEN verdict <= ${VERDICT_CODE.possible} THEN
  (SELECT json_group_array(exposure) FROM item_exposures WHERE audit = items.audit AND item = items.number) END`;

export function itemPage(
  db: Db,
  audit: number,
  filter: ItemFilter,
  after: ItemCursor | undefined,
  limit: number,
): ItemPageRow[] {
  const search = filter.search?.trim();
  // Within one verdict, the order by verdict is the order by row.
  const sort =
    filter.verdict && (filter.sort ?? 'verdict') === 'verdict' ? 'row' : (filter.sort ?? 'verdict');
  // To test every row, reading the table through is several times faster than reaching each from the index.
  const scans = Boolean(search || filter.finding || filter.exposureId);
  const unindexed = scans ? '+' : '';
  const sorted = `${sort === 'verdict' ? unindexed : ''}${SORTED_BY[sort]}`;
  const [beyond, direction] = filter.descending ? ['<', 'DESC'] : ['>', 'ASC'];
  const usesIndex = !scans && (filter.verdict !== undefined || sort === 'verdict');

  const conditions = [
    'audit = :audit',
    filter.kind && 'kind = :kind',
    filter.verdict && `${unindexed}verdict = :verdict`,
    filter.finding && 'findings & :finding',
    filter.exposureId &&
      'number IN (SELECT item FROM item_exposures WHERE audit = :audit AND exposure = :exposure)',
    search &&
      `(label LIKE :pattern ESCAPE '\\' OR reference LIKE :pattern ESCAPE '\\' OR last4 = :search OR brand = :search COLLATE NOCASE)`,
    after &&
      (sort === 'row' ? `number ${beyond} :number` : `(${sorted}, number) ${beyond} (:sorted, :number)`),
  ];
  const order = sort === 'row' ? `number ${direction}` : `${sorted} ${direction}, number ${direction}`;
  return db
    .prepare<Record<string, unknown>, ItemPageRow>(
      `
      SELECT items.*, ${EXPOSURES} AS exposures, page.sorted FROM (
        SELECT number, ${sorted} AS sorted FROM items ${usesIndex ? 'INDEXED BY items_by_verdict' : ''}
        WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY ${order} LIMIT :limit
      ) AS page CROSS JOIN items ON audit = :audit AND items.number = page.number`,
    )
    .all({
      audit,
      limit,
      search,
      kind: filter.kind,
      verdict: filter.verdict && VERDICT_CODE[filter.verdict],
      finding: filter.finding && toBits(FINDINGS, [filter.finding]),
      exposure: filter.exposureId,
      pattern: `%${search?.replace(/[\\%_]/g, '\\$&')}%`,
      sorted: after?.[0],
      number: after?.[1],
    });
}

export function itemByNumber(db: Db, audit: number, number: number): ItemPageRow | undefined {
  const [row] = itemPage(db, audit, { sort: 'row' }, [0, number - 1], 1);
  return row?.number === number ? row : undefined;
}

/** In bounded memory. No statement stays open between pages, so other queries can run meanwhile. */
export function* allItemRows(
  db: Db,
  audit: number,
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
