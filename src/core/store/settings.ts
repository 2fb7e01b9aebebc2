import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { inTransaction, type Db } from './database.ts';

export function readSettings(db: Db): Settings {
  const rows = db.prepare<[], { name: string; value: string }>('SELECT name, value FROM settings').all();
  return {
    ...DEFAULT_SETTINGS,
    ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value) as unknown])),
  };
}

export function writeSettings(db: Db, changes: Partial<Settings>): void {
  const write = db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)');
  inTransaction(db, () => {
    for (const [name, value] of Object.entries(changes)) {
      if (value !== undefined) write.run(name, JSON.stringify(value));
    }
  });
}
