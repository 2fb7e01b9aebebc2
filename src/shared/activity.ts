export const ACTIVITY_WORDS = {
  import: 'Import',
  'look-up': 'Look-up',
  mark: 'Decision or mark',
  series: 'Series',
  export: 'Export',
  forget: 'Look-ups wiped',
  delete: 'Delete',
  backup: 'Backup',
  settings: 'Settings',
} as const;
export type ActivityKind = keyof typeof ACTIVITY_WORDS;

/** An event in the log outlives its audit, so it holds counts and row numbers, and no names from a file. */
export interface Activity {
  number: number;
  at: string;
  /** The system account and machine. */
  who: string;
  kind: ActivityKind;
  auditId: string | null;
  detail: string;
  /** Of the file that was saved. */
  fileSha256: string | null;
  /** Its audit was a demo at the time. */
  demo: boolean;
  /** Random, so that a hash cannot be used to test a guess at the event. */
  salt: string;
  /** Covers this event and, through the hash of the one before, all earlier ones. */
  hash: string;
}

export interface Chain {
  /** The number of the last event. */
  events: number;
  /** Its hash, worked out afresh from all events. Empty when there are none. */
  head: string;
  /** The first event whose stored hash does not follow from the events up to it. */
  brokenAt: number | null;
}

export function describeBreak({ brokenAt }: Pick<Chain, 'brokenAt'>): string {
  return brokenAt === null
    ? ''
    : `The activity log was changed outside Exposure Audit, at event ${brokenAt} or just before it.`;
}
