/** Counts of each kind of thing that leaves the machine. */
export interface Outgoing {
  pwnedPrefixes: number;
  /** This and the next three go to the service. */
  passwordPrefixes: number;
  addressHashes: number;
  cardPrefixes: number;
  exposureIds: number;
  probes: number;
}

export const NOTHING_OUTGOING: Outgoing = {
  pwnedPrefixes: 0,
  passwordPrefixes: 0,
  addressHashes: 0,
  cardPrefixes: 0,
  exposureIds: 0,
  probes: 0,
};

/** A preview gives the most that these can be, since they depend on the answers. */
export const UPPER_BOUNDS: (keyof Outgoing)[] = ['exposureIds', 'probes'];

/** What Pwned Passwords is sent. It is said wherever that can be turned on. */
export const PWNED_SENDS =
  "Pwned Passwords, run by Have I Been Pwned, is sent the first 5 hex characters of each password's SHA-1 hash, and sees this computer's network address. Passwords are compared here.";

const OUTGOING_WORDS: Record<keyof Outgoing, { name: string; detail: string }> = {
  pwnedPrefixes: {
    name: 'Prefixes for Pwned Passwords',
    detail:
      "The first 5 hex characters of each distinct password's SHA-1 hash, which about 2,000 known passwords share. The replies are padded, and no account is named.",
  },
  passwordPrefixes: {
    name: 'Password prefixes',
    detail:
      "The first 10 hex characters of each distinct password's SHA-256 hash. The service can usually tell which known password one belongs to.",
  },
  addressHashes: {
    name: 'Address hashes',
    detail:
      'The SHA-256 hash of each address, 50 to a request. The service can recognise any address it already holds.',
  },
  cardPrefixes: {
    name: 'Card prefixes',
    detail: 'The first 8 digits of a card, once however many cards share them.',
  },
  exposureIds: {
    name: 'Exposure IDs',
    detail:
      "The service's own ID for an exposure, to fetch its details. Those of an address come with its look-up.",
  },
  probes: {
    name: 'Probes',
    detail:
      'Requests that only confirm that the service works, since a broken route also answers "not found": a famous password, a made-up address, a test card prefix, or a prefix that was already sent.',
  },
};

/** The kinds with a count above zero, in words. */
export function describeOutgoing(
  outgoing: Outgoing,
): { kind: keyof Outgoing; name: string; detail: string; count: number }[] {
  return (Object.keys(OUTGOING_WORDS) as (keyof Outgoing)[])
    .filter((kind) => outgoing[kind] > 0)
    .map((kind) => ({ kind, ...OUTGOING_WORDS[kind], count: outgoing[kind] }));
}
