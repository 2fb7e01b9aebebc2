import type { Db } from './database.ts';

/** What is kept of a row only if its card or address has a match. */
export interface Carried {
  expiry: string | null;
  /** A JSON array, in the order of the audit's `carry`. */
  cells: string | null;
}

export function carriedReader(db: Db, audit: number): (item: number) => Carried | undefined {
  const read = db.prepare<[number, number], Carried>(
    'SELECT expiry, cells FROM carried WHERE audit = ? AND item = ?',
  );
  return (item) => read.get(audit, item);
}
