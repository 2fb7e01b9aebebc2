export const VAULT_ROLES = ['password', 'title', 'site', 'username', 'folder', 'totp'] as const;
const CARD_ROLES = [
  'number',
  'id',
  'reference',
  'expiry',
  'expiryMonth',
  'expiryYear',
  'first8',
  'last4',
] as const;
const ADDRESS_ROLES = ['address'] as const;
export const COLUMN_ROLES = [...VAULT_ROLES, ...CARD_ROLES, ...ADDRESS_ROLES] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** The first of each is the column that is checked. */
export const KIND_ROLES = { vault: VAULT_ROLES, cards: CARD_ROLES, emails: ADDRESS_ROLES };

/** The user's word on a table's columns. Whatever it leaves out is worked out from the file. */
export interface ColumnMapping {
  /** A header name in any letter case, a 1-based position, or null for "no such column". */
  roles?: Partial<Record<ColumnRole, string | number | null>>;
  /** Whether the first row holds names rather than data. */
  hasHeader?: boolean;
  /** The user's own columns, by name or position, to keep for the cards or addresses that have a match. */
  carry?: (string | number)[];
}

/** A column as the picker may show it: never a cell's text, since a first row may be data. */
export interface ColumnSketch {
  position: number;
  /** Present only when the first row is known to be a header, or the name is made of header words that we know. */
  header?: string;
  /** Such as "web addresses", "16 digits" or "8 to 20 characters, mixed". */
  shape: string;
}

export interface ColumnChoice {
  columns: ColumnSketch[];
  /** The 1-based position taken for each role. */
  roles: Partial<Record<ColumnRole, number>>;
  hasHeader: boolean;
  /** For cards and addresses: the positions that are carried, and those that may hold secrets and cannot be. */
  carry?: { chosen: number[]; refused: number[] };
}
