import type { Db } from './database.ts';

/** The days of the last file with another password, and of the first with this one. */
export interface SeenChange {
  earliest: string;
  latest: string;
}

/** When each password of a file was seen to change, by item number. */
export function readPasswordAges(db: Db, file: number): Map<number, SeenChange> {
  const rows = db
    .prepare<[number], SeenChange & { item: number }>(
      'SELECT item, earliest, latest FROM password_ages WHERE file = ?',
    )
    .all(file);
  return new Map(rows.map(({ item, ...age }) => [item, age]));
}

export function writePasswordAges(db: Db, file: number, step: number, ages: Map<number, SeenChange>): void {
  const write = db.prepare('INSERT OR IGNORE INTO password_ages VALUES (?, ?, ?, ?, ?)');
  for (const [item, { earliest, latest }] of ages) write.run(file, item, earliest, latest, step);
}
