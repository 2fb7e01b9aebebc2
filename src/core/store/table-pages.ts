// The table's orders, and its pages.
import { verdictTotal } from '../../shared/audits.ts';
import { carriedSortedBy } from '../../shared/table.ts';
import { VERDICTS, type Verdict } from '../../shared/verdicts.ts';
import { carriedOrder } from './carried.ts';
import type { Db } from './database.ts';
import { ITEMS_OF_AUDITS } from './item-rows.ts';
import {
  defineFunctions,
  hasWorstVerdict,
  otherSource,
  showsOnlyTasks,
  taskSource,
  valuesOf,
  type RowRef,
  type Source,
  type TableQuery,
} from './table-query.ts';
import { IS_OPEN, RANK } from './tasks.ts';

/** The last row of the page before, with the part of the order that it is in. */
export type TableCursor = [part: number, sorted: string | number, key: number];

/** A stretch of the table's order, within which rows are sorted by one value and then by number. */
interface Part {
  tasks: boolean;
  others: boolean;
  verdict?: Verdict;
  sorted?: string;
}

/** Divides the table into parts, so that the first page of a million rows is found without sorting them all. */
function partsOf(query: TableQuery): Part[] {
  const {
    scope: { audit },
    isEntry,
    view,
  } = query;
  const others = !showsOnlyTasks(query);
  const occurs = (verdict: Verdict): boolean =>
    (audit.state === 'running' || verdictTotal(audit.totals, verdict) > 0) &&
    (isEntry || (view.verdict ?? verdict) === verdict);
  const byVerdict = VERDICTS.filter((verdict) => others && occurs(verdict)).map((verdict) => ({
    tasks: false,
    others,
    verdict,
  }));
  const byValue = (sorted?: string): Part[] => [{ tasks: true, others, sorted }];
  const lastFour = `(WITH cards AS MATERIALIZED (SELECT items.audit, row, last4 FROM ${ITEMS_OF_AUDITS} WHERE kind = 'card')
    SELECT last4 FROM cards WHERE cards.audit = r.audit AND cards.row = r.row)`;
  const carried = carriedSortedBy(view);
  if (carried !== undefined) {
    const order = carriedOrder([audit, ...query.scope.others], carried, view.descending);
    const parts = [{ tasks: true, others: false, sorted: isEntry ? undefined : order }, ...byVerdict];
    // Only matches carry anything, so they lead in both directions.
    return view.descending ? parts.reverse() : parts;
  }
  switch (view.sort ?? 'rank') {
    case 'rank':
      return [{ tasks: true, others: false, sorted: RANK }, ...byVerdict];
    case 'due':
      return [
        {
          tasks: true,
          others: false,
          sorted: `iif(${IS_OPEN}, t.due, 'never') || printf('%010.3f', ${RANK})`,
        },
        ...byVerdict,
      ];
    case 'verdict':
      return VERDICTS.map((verdict) => ({ tasks: true, others: others && occurs(verdict), verdict }));
    case 'label':
      return byValue(isEntry ? 'alphabetical(r.title)' : `ifnull(r.label, '') COLLATE NOCASE`);
    case 'folder':
      return byValue(isEntry ? 'alphabetical(r.folder)' : undefined);
    case 'last4':
      return byValue(`ifnull(${isEntry ? lastFour : 'r.last4'}, '')`);
    default:
      return byValue();
  }
}

export function tablePage(
  db: Db,
  query: TableQuery,
  after: TableCursor | undefined,
  limit: number,
): (RowRef & { cursor: TableCursor })[] {
  defineFunctions(db, query);
  const { descending } = query.view;
  const [beyond, direction] = descending ? ['<', 'DESC'] : ['>', 'ASC'];
  const parts = descending ? partsOf(query).reverse() : partsOf(query);
  const rows: (RowRef & { cursor: TableCursor })[] = [];
  for (const [index, { tasks, others, verdict, sorted }] of parts.entries()) {
    if (index < (after?.[0] ?? 0) || rows.length === limit) continue;
    const cursor = after?.[0] === index ? after : undefined;
    const select = ({ key, place, from, conditions }: Source, order = key): string => `SELECT * FROM (
      SELECT ${key} AS key, ${place}, ${sorted ?? 0} AS sorted FROM ${from}
      WHERE ${conditions.join(' AND ')} ${cursor ? `AND (${sorted ?? 0}, ${key}) ${beyond} (:sorted, :key)` : ''}
      ORDER BY ${sorted ? `sorted ${direction},` : ''} ${order} ${direction} LIMIT :limit)`;
    const ofTasks = taskSource(query);
    if (verdict)
      ofTasks.conditions.push(
        `(${hasWorstVerdict(query, verdict)}${verdict === 'skipped' ? ' OR link.task IS NULL' : ''})`,
      );
    // SQLite seeks by only one bound on each side, so a cursor takes the place of the audit's own.
    const range: [string?, string?] =
      !cursor || sorted ? [] : descending ? ['0', 'max(:key - 1, 0)'] : ['max(:key, 0)'];
    const selects = [
      ...(tasks ? [select(ofTasks)] : []),
      ...(others ? [select(otherSource(query, verdict, range), query.isEntry ? 'r.row' : 'r.id')] : []),
    ];
    const found = db
      .prepare<object, RowRef & { sorted: string | number }>(
        `${selects.join(' UNION ALL ')} ORDER BY sorted ${direction}, key ${direction} LIMIT :limit`,
      )
      .all({ ...valuesOf(query), sorted: cursor?.[1], key: cursor?.[2], limit: limit - rows.length });
    for (const { sorted: value, ...row } of found) rows.push({ ...row, cursor: [index, value, row.key] });
  }
  return rows;
}
