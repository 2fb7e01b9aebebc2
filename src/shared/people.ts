// A person is known by an address, by the merchant's ID for a customer, or by their name as an owner.
import type { AuditExposure, Harm } from './exposures.ts';
import type { TableRow } from './table.ts';
import type { Priority } from './tasks.ts';
import type { Verdict } from './verdicts.ts';

/** Worst first. */
export const HARM_WORDS: Record<Harm, string> = {
  malware: 'Malware log',
  cleartext: 'Readable passwords',
  unknown: 'Contents unknown',
  hashed: 'Hashed passwords',
  details: 'No passwords',
};

/** Someone that a search found. */
export interface FoundPerson {
  /** Opens their page. */
  person: string;
  /** With their name, where they are an owner who has been given one. */
  name: string;
  series: string[];
  /** The worst of their address or cards. Null for an owner who is in no file. */
  verdict: Verdict | null;
  isInMalwareLog: boolean;
  /** The highest among the open tasks that the search found of theirs. */
  priority: Priority;
}

export interface PersonRow {
  series: string;
  /** The audit whose table has the row. */
  auditId: string;
  /** It is not in their name, but they are its owner. */
  isOwned: boolean;
  row: TableRow;
}

/** An entry, card or address, and where a series holds it. */
export interface HeldRow {
  series: string;
  auditId: string;
  row: number;
  label: string;
  site: string;
  username: string;
}

export interface PersonPage extends Pick<FoundPerson, 'person' | 'name'> {
  /** Some of it comes from a demo. */
  demo: boolean;
  /** Those of their own address and cards, worst first. */
  exposures: (AuditExposure & { harm: Harm })[];
  /** Their logins, cards and addresses, most urgent first. */
  rows: PersonRow[];
  /** How many there are, listed or not. */
  total: number;
  logins: number;
  /** For each password of theirs that more than one login has, those logins. Other people's come last. */
  shared: (HeldRow & { isTheirs: boolean })[][];
}
