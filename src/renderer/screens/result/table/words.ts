import type { Entry } from '../../../../shared/items.ts';
import type { AuditKind } from '../../../../shared/verdicts.ts';

/** What each row of the table is. */
export type RowKind = 'entry' | 'card' | 'email';

export const ROW_KINDS: Record<AuditKind, RowKind> = { vault: 'entry', cards: 'card', emails: 'email' };

export const TABLE_NAMES: Record<RowKind, string> = { entry: 'Entries', card: 'Cards', email: 'Addresses' };

export const NO_FOLDER = 'No folder';

/** The username and the site, to tell entries of one title apart. */
export function loginWords({ username, site }: Entry): string {
  return [username, site.replace(/^https:\/\//, '')].filter(Boolean).join(' · ');
}
