import { counted, listed } from './format.ts';

export interface ErasureRequest {
  /** An address, or the merchant's ID. */
  text: string;
  dryRun?: boolean;
}

/** Where one person is named, and so what erasing them removes. A row counts once for each audit that holds it. */
export interface Erasure {
  /** The names of the series that hold them. */
  series: string[];
  audits: number;
  entries: number;
  addresses: number;
  cards: number;
  tasks: number;
  /** Folders, entries and decisions that name them as the owner or approver. */
  ownerships: number;
  /** Other people's rows whose carried columns name them. */
  mentions: number;
}

export const BEYOND_ERASURE = 'Reports, handouts and backups that have already been saved are not changed.';

/** Such as "3 entries, 1 address and 2 tasks". Empty when nothing names the person. */
export function describeErasure({ entries, addresses, cards, tasks, ownerships, mentions }: Erasure): string {
  const parts = [
    entries > 0 && counted(entries, 'entry', 'entries'),
    addresses > 0 && counted(addresses, 'address', 'addresses'),
    cards > 0 && counted(cards, 'card'),
    tasks > 0 && counted(tasks, 'task'),
    ownerships > 0 && counted(ownerships, 'ownership'),
    mentions > 0 && counted(mentions, 'other row'),
  ];
  return listed(parts.filter((part) => part !== false));
}
