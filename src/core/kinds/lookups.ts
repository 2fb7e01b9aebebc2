// The three kinds of look-up: how equal ones are gathered while they wait, and how they are sealed.

import { setFlagsFromString } from 'node:v8';
import { prefixOf } from '../../shared/card-numbers.ts';
import type { Finding } from '../../shared/findings.ts';
import type { Commonness } from '../../shared/passwords.ts';
import type { SourceId } from '../../shared/source-use.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import type { AddressLookup, Lookup, PasswordLookup } from './parsed-input.ts';
import type { Carried } from '../store/carried.ts';
import { isWhole } from './cards/card-tails.ts';

export { isWhole, tailsOf } from './cards/card-tails.ts';
export type { PasswordHashes } from './parsed-input.ts';

export interface Match {
  verdict: 'exposed' | 'dictionary' | 'possible';
  commonness?: Commonness;
  coincidence?: number;
  exposureIds?: string[];
}

/** One thing to ask, on behalf of every item that has it. */
export interface Pending {
  kind: ItemKind;
  items: number[];
  /** Set when it may stand for thousands of rows, which are then saved and answered in bulk under this number. */
  serial?: number;
  answeredBy: SourceId[];
  match?: Match & { source: SourceId };
  /** Its items have their final verdict. */
  done?: boolean;
}

export type PendingPassword = Pending & PasswordLookup;
export type PendingAddress = Pending & AddressLookup;

/** The cards that share a prefix. `items` and `tails` run in step, and `serial` counts prefixes in the input's order. */
export interface CardGroup extends Pending {
  prefix: string;
  tails: number[];
}

interface PendingOf {
  password: PendingPassword;
  email: PendingAddress;
  card: CardGroup;
}

export type Lookups = { [Kind in ItemKind]: PendingOf[Kind][] };

export interface LookupGatherer {
  /** Without `item`, it only takes the look-up's place, so that later ones get the serial that they had before. */
  add(lookup: Lookup, item?: number): Pending;
  lookups(): Lookups;
  carriedOf: (item: number) => Carried;
  /** Findings that show only once every row has been gathered. */
  findings(): [item: number, Finding][];
}

const NONE: never[] = [];

/**
 * With memory to spare, V8 lets its heap grow to four times what is in use, which is over a gigabyte for a million
 * addresses. Collecting more often costs time, so it starts only at this many.
 */
const MANY_ADDRESSES = 200_000;

export function gatherLookups(): LookupGatherer {
  const passwords = new Map<string, PendingPassword>();
  const addresses = new Map<string, PendingAddress>();
  // By the prefix as a number, which is a much quicker key than its text.
  const cards = new Map<number, CardGroup>();
  // By item number, with no object for each of a million rows.
  const expiries: Carried['expiry'][] = [];
  const cells: Carried['carried'][] = [];

  function entry<Value>(map: Map<string, Value & Pending>, key: string, fields: Value): Pending {
    if (!map.has(key))
      map.set(key, { items: NONE, answeredBy: NONE, done: false, ...fields } as Value & Pending);
    return map.get(key) as Pending;
  }

  function pendingFor(lookup: Lookup, item: number | undefined): Pending {
    switch (lookup.kind) {
      case 'password':
        return entry(passwords, lookup.readings.map(({ sha256 }) => sha256).join(), lookup);
      case 'email':
        if (addresses.size === MANY_ADDRESSES) setFlagsFromString('--heap-growing-percent=10');
        return entry(addresses, lookup.hash, lookup);
      case 'card': {
        const { kind, prefix, tail } = lookup;
        const key = prefixOf(prefix);
        let group = cards.get(key);
        if (!group)
          cards.set(
            key,
            (group = { kind, prefix, serial: cards.size + 1, items: [], tails: [], answeredBy: [] }),
          );
        if (item !== undefined) group.tails.push(tail);
        return group;
      }
    }
  }

  const waiting = <Value extends Pending>(map: Map<unknown, Value>): Value[] =>
    [...map.values()].filter(({ items }) => items.length > 0);

  return {
    add(lookup, item) {
      const pending = pendingFor(lookup, item);
      if (item === undefined) return pending;
      // A push makes room for 17, and most of a million addresses have one item.
      if (pending.items.length === 0) pending.items = [item];
      else pending.items.push(item);
      if (lookup.kind === 'card' && lookup.expiry) expiries[item] = lookup.expiry;
      if (lookup.kind !== 'password' && lookup.carried) cells[item] = lookup.carried;
      return pending;
    },
    carriedOf: (item) => ({ expiry: expiries[item], carried: cells[item] }),
    lookups: () => ({ password: waiting(passwords), email: waiting(addresses), card: waiting(cards) }),
    findings: () => duplicateCards(cards.values()).map((item) => [item, 'duplicate']),
  };
}

export function mapLookups(
  { password, email, card }: Lookups,
  change: <Value extends Pending>(lookups: Value[], kind: ItemKind) => Value[],
): Lookups {
  return {
    password: change(password, 'password'),
    email: change(email, 'email'),
    card: change(card, 'card'),
  };
}

/** The items whose whole card number is on more than one row. */
function duplicateCards(groups: Iterable<CardGroup>): number[] {
  const duplicates: number[] = [];
  for (const { items, tails } of groups) {
    const sorted = Float64Array.from(tails).sort();
    const repeated = new Set(sorted.filter((tail, index) => isWhole(tail) && tail === sorted[index + 1]));
    if (repeated.size === 0) continue;
    for (const [index, item] of items.entries()) if (repeated.has(tails[index] ?? 0)) duplicates.push(item);
  }
  return duplicates.sort((first, second) => first - second);
}

/**
 * Stored with each seal. In version 1 an address is its SHA-256 and then any carried cells. A password is one byte, 1 when it is on the
 * built-in list, then the SHA-256 and SHA-1 of each reading.
 */
export const SEAL_VERSION = 1;
const SHA256_BYTES = 32;
const READING_BYTES = SHA256_BYTES + 20;

/** The bytes to seal. Card numbers are never sealed or kept. */
export function encodeLookup(lookup: Lookup): Buffer | undefined {
  switch (lookup.kind) {
    case 'password': {
      const hashes = lookup.readings.map(({ sha256, sha1 }) => sha256 + sha1);
      return Buffer.from(`0${Number(lookup.common)}${hashes.join('')}`, 'hex');
    }
    case 'email':
      return Buffer.concat([Buffer.from(lookup.hash, 'hex'), Buffer.from(lookup.carried ?? '')]);
    case 'card':
      return undefined;
  }
}

export function decodeLookup(kind: ItemKind, bytes: Buffer): Lookup | undefined {
  switch (kind) {
    case 'password': {
      const readings = [];
      for (let start = 1; start < bytes.length; start += READING_BYTES) {
        readings.push({
          sha256: bytes.toString('hex', start, start + SHA256_BYTES),
          sha1: bytes.toString('hex', start + SHA256_BYTES, start + READING_BYTES),
        });
      }
      return { kind, readings, common: bytes[0] === 1 };
    }
    case 'email':
      return {
        kind,
        hash: bytes.toString('hex', 0, SHA256_BYTES),
        carried: bytes.toString('utf8', SHA256_BYTES) || undefined,
      };
    case 'card':
      return undefined;
  }
}
