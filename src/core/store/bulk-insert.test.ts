import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bulkInsert, compacted } from './bulk-insert.ts';

test('rows are stored as they were given, whichever columns are constant or count up', () => {
  const value = fc.oneof(fc.integer(), fc.string({ unit: 'binary' }), fc.constant(null));
  const column = (length: number) =>
    fc.oneof(
      fc.array(value, { minLength: length, maxLength: length }),
      value.map((same) => Array.from({ length }, () => same)),
      fc
        .tuple(fc.integer(), fc.nat(2 * length))
        .map(([from, gapAt]) => Array.from({ length }, (_, row) => from + row + Number(row >= gapAt))),
    );
  const table = fc
    .constantFrom(1, 2, 99, 100, 101, 250)
    .chain((length) => fc.tuple(column(length), column(length), column(length)));
  fc.assert(
    fc.property(table, ([a, b, c]) => {
      const db = new Database(':memory:').exec('CREATE TABLE t (a, b, c)');
      bulkInsert(db, 't', a.length, { a: compacted(a), b: compacted(b), c: compacted(c) }, {});
      expect(db.prepare('SELECT * FROM t').raw().all()).toEqual(a.map((_, row) => [a[row], b[row], c[row]]));
    }),
    { seed: 1 },
  );
});
