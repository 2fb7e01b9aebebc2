// Binding a value costs a tenth of inserting a whole row. So rows go many to a statement, and a column that is the same
// on every row, or counts up by one, is bound once.
import type { Statement } from 'better-sqlite3';
import type { Db } from './database.ts';

const ROWS_PER_STATEMENT = 100;

export type Value = string | number | null;
export type Column = Value[] | { always: Value } | { countsFrom: number };

/** The shortest way to give a column's values. */
export function compacted(values: Value[]): Column {
  const [first = null] = values;
  if (values.every((value) => value === first)) return { always: first };
  const countsUp = typeof first === 'number' && values.every((value, index) => value === first + index);
  return countsUp ? { countsFrom: first } : values;
}

/** `wrappers` give the SQL that stores a column's value. A failure must undo the caller's whole transaction. */
export function bulkInsert(
  db: Db,
  table: string,
  rowCount: number,
  columns: Record<string, Column>,
  wrappers: Record<string, (value: string) => string> = {},
): void {
  const varying = Object.values(columns).filter((column) => Array.isArray(column));
  const shared = Object.values(columns).flatMap((column) => (Array.isArray(column) ? [] : [column]));
  // The first column of VALUES is the row's place in the statement, and the varying columns follow.
  let place = 1;
  const selected = Object.entries(columns).map(([name, column]) => {
    const value = Array.isArray(column) ? `column${++place}` : 'always' in column ? '?' : '? + column1';
    return wrappers[name]?.(value) ?? value;
  });

  function inserting(rows: number): Statement {
    const values = Array.from({ length: rows }, (_, row) => `(${row}${', ?'.repeat(varying.length)})`);
    // With OR FAIL a statement needs no journal of its own.
    return db.prepare(`INSERT OR FAIL INTO ${table} (${Object.keys(columns).join()})
      SELECT ${selected.join()} FROM (VALUES ${values.join()})`);
  }

  let statement: Statement | undefined;
  for (let start = 0; start < rowCount; start += ROWS_PER_STATEMENT) {
    const end = Math.min(rowCount, start + ROWS_PER_STATEMENT);
    if (!statement || end - start < ROWS_PER_STATEMENT) statement = inserting(end - start);
    const values: unknown[] = shared.map((one) => ('always' in one ? one.always : one.countsFrom + start));
    for (let row = start; row < end; row++) for (const column of varying) values.push(column[row]);
    statement.run(...values);
  }
}

/** `rows` are in the order of `names`. */
export function columnsOf(names: string[], rows: Value[][]): Record<string, Column> {
  return Object.fromEntries(
    names.map((name, index) => [name, compacted(rows.map((row) => row[index] ?? null))]),
  );
}

export function insertRows(db: Db, table: string, names: string[], rows: Value[][]): void {
  bulkInsert(db, table, rows.length, columnsOf(names, rows));
}
