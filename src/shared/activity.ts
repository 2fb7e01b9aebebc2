export const ACTIVITY_WORDS = {
  import: 'Import',
  'look-up': 'Look-up',
  mark: 'Mark',
  series: 'Series',
  export: 'Export',
  forget: 'Forget',
  delete: 'Delete',
  backup: 'Backup',
} as const;
export type ActivityKind = keyof typeof ACTIVITY_WORDS;

/** It outlives the audit, so it holds counts and row numbers, and no names from a file. */
export interface Activity {
  number: number;
  at: string;
  /** The system account and machine. */
  who: string;
  kind: ActivityKind;
  auditId: string | null;
  detail: string;
}
