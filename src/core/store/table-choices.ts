// Finds the rows that a list names or a decision covers, without filling them in.
import type { Status, Subject } from '../../shared/tasks.ts';
import type { Db } from './database.ts';
import { VERDICT_CODE } from './item-rows.ts';
import { inList } from './sql.ts';
import {
  defineFunctions,
  otherSource,
  taskSource,
  valuesOf,
  type RowRef,
  type Source,
  type TableQuery,
} from './table-query.ts';
import { IS_OPEN, STATUS } from './tasks.ts';

/** A row of the table, with what a list can name it by. */
export interface NamedRow {
  key: number;
  label: string;
  reference: string;
  last4: string;
  /** These three are null for a row with no task. */
  task: number | null;
  subject: Subject | null;
  status: Status | null;
}

/** Every task of the table, and those of its other rows that have one of these names, whatever its case. */
export function namedRows(db: Db, query: TableQuery, names: string[]): NamedRow[] {
  const [label, reference, last4] = query.isEntry
    ? ['r.title', `''`, `''`]
    : ['r.label', `ifnull(r.reference, '')`, `ifnull(r.last4, '')`];
  const title = `(SELECT state ->> 'title' FROM task_states WHERE version = t.version)`;
  const select = ({ key, from, conditions }: Source, columns: string, test = 'true'): string =>
    `SELECT ${key} AS key, ${reference} AS reference, ${last4} AS last4, ${columns}
    FROM ${from} WHERE ${test} AND ${conditions.join(' AND ')}`;
  const isNamed = (column: string): string =>
    `${column} != '' AND ${column} COLLATE NOCASE ${inList('names')}`;
  return db
    .prepare<object, NamedRow>(
      `${select(taskSource(query), `ifnull(${label}, ${title}) AS label, t.id AS task, t.subject AS subject, ${STATUS} AS status`)}
      UNION ALL ${select(otherSource(query), `${label}, NULL, NULL, NULL`, `(${isNamed(label)} OR ${isNamed(reference)})`)}`,
    )
    .all({ ...valuesOf(query), names: JSON.stringify(names) });
}

/** The open tasks of a table of cards or addresses whose rows hold one. */
export function openItems(db: Db, query: TableQuery): (RowRef & { audit: number; number: number })[] {
  defineFunctions(db, query);
  const { key, place, from, conditions } = taskSource(query);
  return db
    .prepare<object, RowRef & { audit: number; number: number }>(
      `SELECT ${key} AS key, ${place} FROM ${from}
      WHERE ${IS_OPEN} AND r.verdict != ${VERDICT_CODE.skipped} AND ${conditions.join(' AND ')}`,
    )
    .all(valuesOf(query));
}
