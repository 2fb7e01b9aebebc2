import { hash } from 'node:crypto';
import type {
  DomainSubscription,
  ExposedCard,
  PasswordCandidate,
} from '../core/sources/service/client/service.ts';
import type { Exposure } from '../shared/exposures.ts';
import { exposedSampleCards, otherCards } from './invented/cards.ts';
import { EXPOSED_ADDRESSES, KNOWN_PASSWORDS, MONITORED_DOMAINS } from './invented/company.ts';
import { exposureId, inventedExposures } from './invented/exposures.ts';

/** Added to the invented data. An address or card given without IDs is put in one of its exposures. */
export interface SandboxData {
  /** A plain string is an exposed password. */
  passwords?: (string | { password: string; revealedInExposure?: boolean; exposureCount?: number })[];
  /** Passwords whose prefix answers 200 with other hashes only. */
  nearMisses?: string[];
  addresses?: (string | { address: string; exposureIds: string[] })[];
  cards?: (string | ExposedCard)[];
  /** One with the ID of another replaces it. */
  exposures?: (Partial<Exposure> & { id: string })[];
  domains?: (string | DomainSubscription)[];
  /** How many of other people's cards come with every prefix: 20 unless given. */
  otherCardsPerPrefix?: number;
  /** How many invented hashes each Pwned Passwords range lists: 32 unless given. A real one has about 1,900. */
  linesPerRange?: number;
}

export interface SandboxStore {
  add(data: SandboxData): void;
  candidates(prefix: string): PasswordCandidate[];
  /** `exposed` holds the lines of the exposed passwords under an upper-case SHA-1 prefix. */
  range(prefix: string): { exposed: string[]; linesPerRange: number };
  addressExposureIds(addressHash: string): string[];
  cards(prefix: string): ExposedCard[];
  exposure(id: string): Exposure | undefined;
  domains(): DomainSubscription[];
}

const BLANK_EXPOSURE: Omit<Exposure, 'id'> = {
  title: 'breached.example',
  entries: 1000,
  date: '2024-05-14T00:00:00.000Z',
  category: 'Unspecified',
  source: 'Unspecified',
  passwordType: 'BCrypt',
  exposedData: ['Emails', 'Passwords'],
  dateAdded: '2024-06-03T00:00:00.000Z',
  sourceURLs: [],
  domainsAffected: 10,
  sourceFileCount: 1,
};

function inventedData(): SandboxData {
  return {
    passwords: Object.entries(KNOWN_PASSWORDS).map(([password, exposureCount]) => ({
      password,
      exposureCount,
      revealedInExposure: exposureCount > 0,
    })),
    addresses: Object.entries(EXPOSED_ADDRESSES).map(([address, names]) => ({
      address,
      exposureIds: names.map(exposureId),
    })),
    cards: exposedSampleCards(),
    exposures: inventedExposures(),
    domains: MONITORED_DOMAINS,
  };
}

export function addressHash(address: string): string {
  return hash('sha256', address.trim().toLowerCase());
}

function decoy(prefix: string): PasswordCandidate {
  return { sha256: prefix + hash('sha256', prefix).slice(10), revealedInExposure: true, exposureCount: 3 };
}

function bucket<Value>(buckets: Map<string, Map<string, Value>>, prefix: string): Map<string, Value> {
  const found = buckets.get(prefix) ?? new Map<string, Value>();
  buckets.set(prefix, found);
  return found;
}

export function createSandboxStore(): SandboxStore {
  const passwords = new Map<string, Map<string, PasswordCandidate>>();
  const ranges = new Map<string, Map<string, string>>();
  const cards = new Map<string, Map<string, ExposedCard>>();
  const addresses = new Map<string, string[]>();
  const exposures = new Map<string, Exposure>();
  const domains = new Map<string, DomainSubscription>();
  let otherCardsPerPrefix = 20;
  let linesPerRange = 32;

  function add(data: SandboxData): void {
    for (const given of data.passwords ?? []) {
      const fields: Exclude<typeof given, string> = typeof given === 'string' ? { password: given } : given;
      const { password, revealedInExposure = true, exposureCount = Number(revealedInExposure) } = fields;
      const sha256 = hash('sha256', password);
      bucket(passwords, sha256.slice(0, 10)).set(sha256, { sha256, revealedInExposure, exposureCount });
      const sha1 = hash('sha1', password).toUpperCase();
      if (revealedInExposure)
        bucket(ranges, sha1.slice(0, 5)).set(sha1, `${sha1.slice(5)}:${exposureCount || 1}`);
    }
    for (const password of data.nearMisses ?? []) bucket(passwords, hash('sha256', password).slice(0, 10));
    for (const given of data.addresses ?? []) {
      if (typeof given === 'string') addresses.set(addressHash(given), [exposureId('design')]);
      else addresses.set(addressHash(given.address), given.exposureIds);
    }
    for (const given of data.cards ?? []) {
      const card =
        typeof given === 'string' ? { cardNumber: given, exposureIds: [exposureId('skimmer')] } : given;
      bucket(cards, card.cardNumber.slice(0, 8)).set(card.cardNumber, card);
    }
    for (const given of data.exposures ?? []) exposures.set(given.id, { ...BLANK_EXPOSURE, ...given });
    for (const given of data.domains ?? []) {
      const subscription = typeof given === 'string' ? { domain: given } : given;
      domains.set(subscription.domain.toLowerCase(), subscription);
    }
    otherCardsPerPrefix = data.otherCardsPerPrefix ?? otherCardsPerPrefix;
    linesPerRange = data.linesPerRange ?? linesPerRange;
  }

  add(inventedData());
  return {
    add,
    candidates(prefix) {
      // A decoy leads every list, and stands alone under one prefix in 16, to catch a caller that skips the comparison.
      const known = passwords.get(prefix);
      return known || prefix.endsWith('0') ? [decoy(prefix), ...(known?.values() ?? [])] : [];
    },
    range: (prefix) => ({ exposed: [...(ranges.get(prefix)?.values() ?? [])], linesPerRange }),
    addressExposureIds: (key) => addresses.get(key) ?? [],
    cards(prefix) {
      const known = cards.get(prefix);
      const others = otherCards(prefix, otherCardsPerPrefix).filter((card) => !known?.has(card.cardNumber));
      return [...others, ...(known?.values() ?? [])];
    },
    exposure: (id) => exposures.get(id),
    domains: () => [...domains.values()],
  };
}
