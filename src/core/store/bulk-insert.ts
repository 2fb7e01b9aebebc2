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
  const named = Object.entries(columns);
  const varying = Object.values(columns).filter((column) => Array.isArray(column));

  function inserting(rows: number): Statement {
    const values = Array.from({ length: rows }, (_, row) => {
      const cells = named.map(([name, column]) => {
        const value = Array.isArray(column) ? '?' : 'always' in column ? `:${name}` : `:${name} + ${row}`;
        return wrappers[name]?.(value) ?? value;
      });
      return `(${cells.join()})`;
    });
    // With OR FAIL a statement needs no journal of its own.
    return db.prepare(
      `INSERT OR FAIL INTO ${table} (${Object.keys(columns).join()}) VALUES ${values.join()}`,
    );
  }

  let statement: Statement | undefined;
  for (let start = 0; start < rowCount; start += ROWS_PER_STATEMENT) {
    const end = Math.min(rowCount, start + ROWS_PER_STATEMENT);
    if (!statement || end - start < ROWS_PER_STATEMENT) statement = inserting(end - start);
    const shared: Record<string, Value> = {};
    for (const [name, column] of named)
      if (!Array.isArray(column))
        shared[name] = 'always' in column ? column.always : column.countsFrom + start;
    const values: unknown[] = [];
    for (let row = start; row < end; row++) for (const column of varying) values.push(column[row]);
    statement.run(shared, ...values);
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
