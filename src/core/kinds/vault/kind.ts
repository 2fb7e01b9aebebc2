import { allComparedItems, type ComparedItem } from '../../store/compared-items.ts';
import type { Db } from '../../store/database.ts';
import { readEntries } from '../../store/entries.ts';
import type { Pairable } from '../identity.ts';
import type { Kind } from '../kind.ts';
import { vaultRows } from './file-rows.ts';
import { entryIdentities } from './identities.ts';

export const vault: Kind = {
  open: async ([file], input, today) => (await import('./parse.ts')).parseVault(file, input, today),
  identities: entryIdentities,
  fileRows: vaultRows,
  itemsToCompare: (db, audits) => audits.map((audit) => namedItems(db, audit)),
};

/** A password or a card is known by the names of its entry. */
function namedItems(db: Db, audit: number): (ComparedItem & Pairable)[] {
  const entries = readEntries(db, audit);
  return allComparedItems(db, audit).map((item) => {
    const entry = item.kind === 'email' ? undefined : entries[item.row - 1];
    return entry
      ? Object.assign(item, { site: entry.site, username: entry.username, folder: entry.folders[0] })
      : item;
  });
}
