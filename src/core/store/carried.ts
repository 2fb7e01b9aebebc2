import type { Db } from './database.ts';

/** What is saved of a row only once its card or address has a match. Until then it waits with the look-up. */
export interface Carried {
  expiry?: string | null;
  /** The cells of the user's own columns, as a JSON array in the order of the audit's `carry`. */
  carried?: string | null;
}

export function carriedReader(db: Db, audit: number): (item: number) => Carried | undefined {
  const read = db.prepare<[number, number], Carried>(
    'SELECT expiry, cells AS carried FROM carried WHERE audit = ? AND item = ?',
  );
  return (item) => read.get(audit, item);
}

export function carriedWriter(db: Db, audit: number): (item: number, row: Carried) => void {
  const write = db.prepare('INSERT OR REPLACE INTO carried VALUES (?, ?, ?, ?)');
  return (item, { expiry, carried }) => {
    if (expiry ?? carried) write.run(audit, item, expiry, carried);
  };
}
