import type { Entry } from '../../../shared/items.ts';
import { foldersHolding } from '../../series/marks.ts';

/** An empty folder stands for the entries in no folder, and an empty owner for those with no owner. */
export interface Filter {
  folder?: string;
  owner?: string;
}

export function passesFilter(entry: Entry, { folder, owner }: Filter): boolean {
  return (
    (folder === undefined || foldersHolding(entry).includes(folder)) &&
    (owner === undefined || (owner === '' ? entry.owners.length === 0 : entry.owners.includes(owner)))
  );
}
