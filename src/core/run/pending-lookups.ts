import { NOTHING_OUTGOING, type Outgoing } from '../../shared/outgoing.ts';
import { ADDRESSES_PER_REQUEST } from '../sources/service/client/service.ts';
import { isWhole } from '../kinds/cards/card-tails.ts';
import type { CardLookup, Lookup, PasswordLookup } from './intake.ts';

const PASSWORD_PREFIX_LENGTH = 10;

export interface PendingPassword extends PasswordLookup {
  items: number[];
}

/** The cards that share a prefix. `items` and `tails` run in step. */
export interface CardGroup {
  /** Stands for the prefix in the database. Prefixes are numbered as the input first shows them. */
  serial: number;
  items: number[];
  tails: number[];
}

/** What is still to be asked, with equal secrets gathered so that each is asked about once. */
export interface PendingLookups {
  passwords: Map<string, PendingPassword>;
  /** Item numbers by hash. */
  addresses: Map<string, number[]>;
  /** By prefix. A group is empty when all its cards were answered in an earlier run. */
  cards: Map<string, CardGroup>;
}

export function noLookups(): PendingLookups {
  return { passwords: new Map(), addresses: new Map(), cards: new Map() };
}

export function passwordPrefix(sha256: string): string {
  return sha256.slice(0, PASSWORD_PREFIX_LENGTH);
}

export function cardGroup(pending: PendingLookups, { prefix }: CardLookup): CardGroup {
  let group = pending.cards.get(prefix);
  if (!group) pending.cards.set(prefix, (group = { serial: pending.cards.size + 1, items: [], tails: [] }));
  return group;
}

export function addPendingCard(pending: PendingLookups, item: number, lookup: CardLookup): CardGroup {
  const group = cardGroup(pending, lookup);
  group.items.push(item);
  group.tails.push(lookup.tail);
  return group;
}

export function addPending(pending: PendingLookups, item: number, lookup: Lookup): void {
  if (lookup.kind === 'card') {
    addPendingCard(pending, item, lookup);
    return;
  }
  if (lookup.kind === 'email') {
    pending.addresses.set(lookup.hash, [...(pending.addresses.get(lookup.hash) ?? []), item]);
    return;
  }
  const key = lookup.readings.map(({ sha256 }) => sha256).join();
  const same = pending.passwords.get(key);
  if (same) same.items.push(item);
  else pending.passwords.set(key, { ...lookup, items: [item] });
}

export function cardsToAsk({ cards }: PendingLookups): [prefix: string, CardGroup][] {
  return [...cards].filter(([, { items }]) => items.length > 0);
}

/** The items whose whole card number is on more than one row. */
export function duplicateCards({ cards }: PendingLookups): number[] {
  const duplicates: number[] = [];
  for (const { items, tails } of cards.values()) {
    const sorted = Float64Array.from(tails).sort();
    const repeated = new Set(sorted.filter((tail, index) => isWhole(tail) && tail === sorted[index + 1]));
    if (repeated.size === 0) continue;
    for (const [index, item] of items.entries()) if (repeated.has(tails[index] ?? 0)) duplicates.push(item);
  }
  return duplicates.sort((first, second) => first - second);
}

export function outgoingOf(pending: PendingLookups): Outgoing {
  const prefixes = new Set<string>();
  for (const { readings } of pending.passwords.values())
    for (const { sha256 } of readings) prefixes.add(passwordPrefix(sha256));
  return {
    ...NOTHING_OUTGOING,
    passwordPrefixes: prefixes.size,
    addressHashes: pending.addresses.size,
    cardPrefixes: cardsToAsk(pending).length,
  };
}

export function requestCount({ passwordPrefixes, addressHashes, cardPrefixes }: Outgoing): number {
  return passwordPrefixes + Math.ceil(addressHashes / ADDRESSES_PER_REQUEST) + cardPrefixes;
}
