import type { StoredAudit } from '../../store/audits.ts';
import { allComparedItems, type ComparedItem } from '../../store/compared-items.ts';
import type { Db } from '../../store/database.ts';
import { readAddressLinks, readEntries } from '../../store/entries.ts';
import { itemRow, type FileRow } from '../file-rows.ts';

const NONE: ComparedItem[] = [];

/** Every entry, and then every address. */
export function vaultRows(db: Db, audit: StoredAudit): FileRow[] {
  const items = allComparedItems(db, audit.number);
  const own = Map.groupBy(items, ({ kind, row }) => (kind === 'email' ? 0 : row));
  const links = Map.groupBy(readAddressLinks(db, audit.number), ({ row }) => row);
  const entries = readEntries(db, audit.number).map((entry): FileRow => {
    const { row: number, key, title: label, site, username } = entry;
    const secrets = own.get(number) ?? NONE;
    return {
      kind: 'entry',
      key,
      fingerprint: secrets.map(({ fingerprint }) => fingerprint).join(''),
      label,
      site,
      username,
      folder: entry.folders[0],
      file: audit.firstAudit,
      isEntry: true,
      number,
      audit,
      subject: 'login',
      items: secrets,
      entry,
      addresses: links.get(number)?.flatMap(({ item }) => items[item - 1] ?? []) ?? NONE,
    };
  });
  return entries.concat((own.get(0) ?? []).map((item) => itemRow(audit, item)));
}
