import { allComparedItems } from '../../store/compared-items.ts';
import { listRows } from '../file-rows.ts';
import type { Kind } from '../kind.ts';

export const addresses: Kind = {
  open: async ([file], input) => (await import('./parse.ts')).parseAddresses(file, input),
  identities: { idColumns: [], rounds: (ownKey) => [ownKey] },
  fileRows: listRows,
  itemsToCompare: (db, audits) => audits.map((audit) => allComparedItems(db, audit)),
};
