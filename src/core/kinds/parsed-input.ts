import type { AuditFile } from '../../shared/audits.ts';
import type { ColumnChoice } from '../../shared/columns.ts';
import type { Skippable } from '../../shared/kinds.ts';
import type { Notice } from '../../shared/notice.ts';
import { isSkipReason, type Reason } from '../../shared/reasons.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import type { Vault } from '../import/vault/vault.ts';
import type { Keys } from '../secrets/keys.ts';
import type { Carried } from '../store/carried.ts';
import type { AddressLink, StoredEntry } from '../store/entries.ts';
import type { NewItem } from '../store/item-writer.ts';

export interface PasswordHashes {
  sha256: string;
  sha1: string;
}

export interface PasswordLookup {
  kind: 'password';
  /** The hashes of each way that the password can be read from its file. */
  readings: PasswordHashes[];
  /** It is on the built-in list. */
  common: boolean;
}

export interface AddressLookup extends Pick<Carried, 'carried'> {
  kind: 'email';
  hash: string;
}

export interface CardLookup extends Carried {
  kind: 'card';
  prefix: string;
  /** The rest of the number: see `card-tails.ts`. */
  tail: number;
}

/** What a look-up needs. It exists only in memory, or sealed. */
export type Lookup = PasswordLookup | AddressLookup | CardLookup;

/** A password that is waiting for its strength, with the words of its entry that a guesser would try. */
export interface Unscored {
  readings: string[];
  context: string[];
}

export interface PlannedItem extends NewItem {
  /** Null when there is nothing to ask. */
  lookup: Lookup | null;
  unscored?: Unscored;
  isShortCard?: boolean;
  /** A card's number, in place of its fingerprint: see `defersCardFingerprints`. It is never stored. */
  digits?: string;
}

/** Where an item stands in its audit, and what it is called. */
export type Place = Pick<NewItem, 'number' | 'file' | 'row' | 'sheet' | 'line' | 'label' | 'key'>;

/** A long list is planned and saved in parts, so that its items are never all in memory. */
export const ROWS_PER_BATCH = 2000;

export interface Batch {
  items: PlannedItem[];
  entries?: StoredEntry[];
  links?: AddressLink[];
  /** The export's own ID for each folder that has one, by path. */
  folderIds?: Record<string, string>;
}

export interface Plan {
  skip: Skippable[];
  fingerprint: Keys['fingerprint'];
  /** Whether an earlier audit of the workspace found this secret exposed. */
  isExposed?: (fingerprint: Buffer) => boolean;
  /** Names the groups of sites that are listed as taking the same login as this host. */
  sharedSignIns?: (host: string) => string[];
  /** A card that will be looked up gets its fingerprint only as it is saved, which another thread may do. */
  defersCardFingerprints?: boolean;
  /** Is given the passwords as soon as they are known, so that scoring overlaps the planning. */
  startScoring?: (passwords: PlannedItem[]) => void;
}

export interface VaultToPlan extends Pick<Vault, 'entries' | 'notices'> {
  today: Date;
}

/** An opened input of any kind, as items. The same input and plan always give the same item numbers. */
export interface ParsedInput {
  kind: AuditKind;
  /** The same in every export of one vault, where its format has an ID of its own. */
  identity?: string;
  /** Other vaults can have that ID too, as copies of one file do. */
  isIdentityShared?: boolean;
  columns: ColumnChoice | null;
  /** The names of the user's own columns that its look-ups carry. */
  carry?: string[];
  batches(plan: Plan): AsyncIterable<Batch> | Iterable<Batch>;
  /** For a vault that a thread can judge and save during its look-ups. Those need only the first pass. */
  deferred?: { vault: VaultToPlan; firstPass: (plan: Plan) => PlannedItem[] };
  /** This and `notices` are whole once `batches` has been read to its end. */
  files(): Omit<AuditFile, 'name' | 'bytes' | 'fingerprint'>[];
  notices(): Notice[];
}

/** The verdict of an item that will not be looked up. */
export function unasked(reason: Reason): Pick<PlannedItem, 'verdict' | 'reason' | 'lookup'> {
  return { verdict: isSkipReason(reason) ? 'skipped' : 'not-checked', reason, lookup: null };
}

/** The verdict of an item until its look-up is answered. */
export function awaiting(lookup: Lookup): Pick<PlannedItem, 'verdict' | 'reason' | 'lookup'> {
  return { verdict: 'not-checked', reason: 'interrupted', lookup };
}

/** A plan for reading an input through without saving it, which needs no fingerprints. */
export function planWithoutSaving(skip: Skippable[]): Plan {
  const none = Buffer.alloc(0);
  return { skip, fingerprint: () => none };
}
