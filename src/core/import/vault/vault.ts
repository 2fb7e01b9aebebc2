import type { ColumnChoice, ColumnMapping } from '../../../shared/columns.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { UncheckableReason } from '../../../shared/reasons.ts';
import type { LeftOut } from '../left-out.ts';

export interface VaultPassword {
  /** Exactly as stored and never empty. A second reading is there when the file can be read two ways. */
  readings: [string, ...string[]];
  /** Taken from another entry by a KeePass reference, which is not reuse. */
  isReference?: boolean;
}

export interface VaultCard {
  /** As the export has it; the card reader judges it. */
  number: string;
  /** As the export has it, or as `month/year` where it has them apart. */
  expiry?: string;
}

/** One entry of an export, whatever its format. Its position in `Vault.entries`, from 1, is its row. */
export interface VaultEntry {
  /** In a table: the line of the file, or the row of the sheet, on which it starts. */
  line?: number;
  sheet?: string;
  /** The export's own identifier. */
  id?: string;
  kind: 'login' | 'card' | 'note' | 'other';
  state: 'active' | 'archived' | 'trashed';
  title: string;
  urls: string[];
  /** The login name first, then any other name or email address kept for signing in. */
  usernames: string[];
  /** Folder, collection or vault, with levels joined by `/`. */
  folder: string;
  /** The further folders of an entry that is in several. */
  otherFolders?: string[];
  /** The export's lasting ID for each folder that has one, by path. One object serves the whole vault. */
  folderIds?: Record<string, string>;
  passwords: VaultPassword[];
  cards: VaultCard[];
  hasOneTimeCode: boolean;
  /** ISO 8601, and only when the format dates the password itself and not just any edit. */
  passwordChangedAt?: string;
  /** Earlier passwords from the entry's history. They are compared with the present one, and never looked up. */
  oldPasswords?: string[];
  /** ISO 8601. */
  expiresAt?: string;
  /** Its owner has left it out of the password manager's own reports. */
  isExcluded?: boolean;
  /** ISO 8601: the last edit of anything in it. */
  editedAt?: string;
  hasPasskey?: true;
  /** The entry may hold a password that could not be read. Leave out any text that may be part of it. */
  problem?: UncheckableReason;
}

export interface Vault {
  /** Stable, such as `bitwarden-json`. */
  formatId: string;
  /** Such as "Bitwarden JSON". */
  formatName: string;
  /** Whether the file on disk was encrypted, so that it need not be deleted. */
  encrypted: boolean;
  /** The same in every export of this vault, and in no other's. */
  identity?: string;
  /** Other vaults can have that ID too: every KeePass database begun from one template does. */
  isIdentityShared?: boolean;
  entries: VaultEntry[];
  leftOut?: LeftOut[];
  notices: Notice[];
  /** For a table of no known product: the columns taken, which the user may correct. */
  columns?: ColumnChoice;
}

export interface VaultOptions {
  /** An empty password differs from none. */
  password?: string;
  keyFile?: Buffer;
  columns?: ColumnMapping;
}

export function vaultEntry(fields: Partial<VaultEntry>): VaultEntry {
  return {
    kind: 'login',
    state: 'active',
    title: '',
    urls: [],
    usernames: [],
    folder: '',
    passwords: [],
    cards: [],
    hasOneTimeCode: false,
    ...fields,
  };
}
