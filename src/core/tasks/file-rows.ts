// The rows that a series holds, as tasks are paired with them.
import type { FileRow } from '../kinds/file-rows.ts';
import { pairingRules, pairRows, type Pairable } from '../series/pairing.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';

/** What the series holds: the rows of its last whole file, each replaced by its row in any spot check since. */
export function heldRows(db: Db, files: StoredAudit[], rowsOf: (file: StoredAudit) => FileRow[]): FileRow[] {
  return files.reduce<FileRow[]>((held, file) => {
    const rows = rowsOf(file);
    if (held.length === 0) return rows;
    const pairs = pairRows(held, rows, pairingRules(db, files[0], file, rows));
    return pairs.flatMap(([before, after]) => after ?? before ?? []);
  }, []);
}

/** What is kept of a row to pair it by. */
export function identityOf(row: FileRow): Pairable {
  const { kind, key, fingerprint, label, site, username, folder, reference, last4, brand, full_number } = row;
  if (row.subject === 'card') return { kind, fingerprint, label, reference, last4, brand, full_number };
  return row.isEntry
    ? { kind, key, fingerprint, label, site, username, folder }
    : { kind, key, fingerprint: '', label };
}
