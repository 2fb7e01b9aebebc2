import { kindTotal, type AuditSummary } from '../../shared/audits.ts';
import type { Finding } from '../../shared/findings.ts';
import type { AuditKind, ItemKind } from '../../shared/verdicts.ts';
import type { AuditInput } from '../engine-inputs.ts';
import type { SourceFile } from '../import/source-file.ts';
import { FILE_FINDINGS } from './cards/advice.ts';
import { cardIdentities } from './cards/identities.ts';
import type { Identities } from './identity.ts';
import type { ParsedInput } from './parsed-input.ts';
import { SEALABLE } from './lookups.ts';
import { entryIdentities } from './vault/identities.ts';

export type { LaterScoring, Scoring } from './vault/checks/scoring.ts';

/** What can be audited. Its readers are loaded only when one is opened. */
export interface Kind {
  /** The kinds of item that it can hold. The first is what it is about. */
  items: [ItemKind, ...ItemKind[]];
  /** Its rows are entries with titles and folders, which give any number of items and have one task each. */
  hasEntries: boolean;
  /** Several files can make one audit. */
  severalFiles: boolean;
  /** Its file is a password manager's export, to be deleted once the audit no longer needs it. */
  isExport: boolean;
  identities: Identities;
  /** The findings that are one task for the file itself, however many of its rows have them. */
  fileTask?: { title: string; findings: Finding[] };
  open(
    files: [SourceFile, ...SourceFile[]],
    input: AuditInput & { keyFile?: Buffer },
    today: Date,
  ): Promise<ParsedInput>;
  /** For a kind whose items are scored, which is slow enough to overlap the look-ups. */
  scoring?(): Promise<typeof import('./vault/checks/scoring.ts')>;
}

export const KINDS: Record<AuditKind, Kind> = {
  vault: {
    items: ['password', 'email', 'card'],
    hasEntries: true,
    severalFiles: false,
    isExport: true,
    identities: entryIdentities,
    open: async ([file], input, today) => (await import('./vault/parse.ts')).parseVault(file, input, today),
    scoring: () => import('./vault/checks/scoring.ts'),
  },
  cards: {
    items: ['card'],
    hasEntries: false,
    severalFiles: true,
    isExport: false,
    identities: cardIdentities,
    fileTask: { title: 'The card file', findings: FILE_FINDINGS },
    open: async (files, { columns, password }, today) =>
      (await import('./cards/parse.ts')).parseCards(files, { columns, password, today }),
  },
  emails: {
    items: ['email'],
    hasEntries: false,
    severalFiles: false,
    isExport: false,
    identities: { idColumns: [], rounds: (ownKey) => [ownKey] },
    open: async ([file], input) => (await import('./addresses/parse.ts')).parseAddresses(file, input),
  },
};

export function canHold(kind: AuditKind, item: ItemKind): boolean {
  return KINDS[kind].items.includes(item);
}

export function isAbout(kind: AuditKind, item: ItemKind): boolean {
  return KINDS[kind].items[0] === item;
}

/** A card file counts even when no card could be read from it. */
export function hasCards({ kind, totals }: Pick<AuditSummary, 'kind' | 'totals'>): boolean {
  return isAbout(kind, 'card') || kindTotal(totals, 'card') > 0;
}

/** Whether its look-ups can be sealed, and so kept for re-checks. */
export function canSeal(kind: AuditKind): boolean {
  return KINDS[kind].items.some((item) => SEALABLE[item]);
}
