import type { AuditSummary } from '../../../shared/audits.ts';
import type { Entry, Item } from '../../../shared/items.ts';
import type { ControlResult } from '../../../shared/reports.ts';

export interface Evidence {
  item: Item;
  /** Null outside a vault. */
  entry: Entry | null;
  audit: AuditSummary;
}

export interface Control extends Pick<
  ControlResult,
  'framework' | 'reference' | 'title' | 'asks' | 'cannotShow'
> {
  /** What counts as an exception, to follow "An exception is". */
  exception: string;
  cannotShowOfVault?: string;
  subject: 'password' | 'card';
  vaultOnly?: true;
  /** It is about all that a file stores, so it passes only where every cell was looked through. */
  searchesCells?: true;
  /** Undefined when the audit does not hold the fact that would tell. */
  fails: (evidence: Evidence) => boolean | undefined;
}
