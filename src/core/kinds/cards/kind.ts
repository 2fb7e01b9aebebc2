import { rowsWithCounts } from '../../store/alike-cards.ts';
import { notableItems, relatedItems, type ComparedItem } from '../../store/compared-items.ts';
import type { Db } from '../../store/database.ts';
import { distinctItems, listRows } from '../file-rows.ts';
import type { Kind } from '../kind.ts';
import { FILE_FINDINGS } from './advice.ts';
import { cardIdentities } from './identities.ts';

export const cards: Kind = {
  open: async (files, { columns, password }, today) =>
    (await import('./parse.ts')).parseCards(files, { columns, password, today }),
  identities: cardIdentities,
  fileTask: { title: 'The card file', findings: FILE_FINDINGS },
  fileRows: listRows,
  itemsToCompare,
  rowsWithCounts,
};

/** Card files can be huge, so only the rows that need attention in either are read, with those that may be the same card. */
function itemsToCompare(db: Db, audits: number[]): ComparedItem[][] {
  const notable = audits.map((audit) => notableItems(db, audit));
  const sharingIds = audits.flatMap((audit) => relatedItems(db, audit, notable.flat()));
  const markers = [...notable.flat(), ...sharingIds.map(({ fingerprint }) => ({ fingerprint }))];
  return audits.map((audit, side) =>
    distinctItems([...(notable[side] ?? []), ...relatedItems(db, audit, markers)]),
  );
}
