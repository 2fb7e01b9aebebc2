// How a kind recognises one of its rows in a later file. `series/pairing.ts` does the pairing.
import type { ItemKind } from '../../shared/verdicts.ts';

/** What an entry, a card or an address is known by. A vault's password or card has its entry's names. */
export interface Pairable {
  kind: ItemKind | 'entry';
  key?: string | null;
  fingerprint: string;
  label: string;
  site?: string;
  username?: string;
  folder?: string;
  reference?: string | null;
  last4?: string | null;
  brand?: string | null;
  full_number?: number | null;
}

export type IdColumn = 'label' | 'reference';

/** Rows that give the same text are the same row. Nothing is paired by an empty or missing one. */
export type Identity = (row: Pairable) => string | null | undefined;

/** One identity for both files, or one for each. */
export type Round = Identity | [earlier: Identity, later: Identity];

export interface Identities {
  /** The columns that hold the user's own IDs. */
  idColumns: IdColumn[];
  /**
   * Surest first. An unchanged secret is paired before any other, so that a reordering cannot look like a fix.
   * `usable` are those of `idColumns` that name a customer in both files.
   */
  rounds(ownKey: Identity, usable: IdColumn[]): Round[];
  /** For the rows that no round has paired. `sameKey`: both audits used one data key. */
  lastResort?: {
    identity: Identity;
    mayBeSame: (before: Pairable, after: Pairable, sameKey: boolean) => boolean;
  };
}

/** Joins the parts of an identity, or gives null if one is missing. */
export function all(...parts: (string | null | undefined)[]): string | null {
  return parts.every(Boolean) ? parts.join('\0') : null;
}
