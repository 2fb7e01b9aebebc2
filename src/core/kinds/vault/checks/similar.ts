// Passwords are sorted into buckets by a few keys, and each is compared only with the latest
// few in its buckets. So the work grows in step with the vault, however alike its passwords are.

const SHORTEST = 6;
const LONGEST = 128;
const END_LENGTH = 4;
const SHORTEST_STEM = 4;
const NEIGHBOURS = 4;
const NO_KEY = -1;
/** What two near-identical passwords still share: their start, their end, or all but their digits. */
const KEYS = [
  (text: string): string => text.slice(0, END_LENGTH),
  (text: string): string => text.slice(-END_LENGTH),
  (text: string): string => text.replace(/\d+/g, '0'),
];
const LOOKALIKES: Record<string, string> = {
  '@': 'a',
  4: 'a',
  3: 'e',
  1: 'i',
  '!': 'i',
  0: 'o',
  $: 's',
  5: 's',
  7: 't',
};

/** Numbers each set of distinct passwords that one could guess from another, from 1. */
export function similarGroups(passwords: string[]): Map<string, number> {
  const distinct = [...new Set(passwords)].filter(({ length }) => length >= SHORTEST && length <= LONGEST);
  const texts = distinct.map((password) => password.toLowerCase());
  const sets = disjointSets(texts.length);

  const stems = texts.map(stemOf);
  eachNeighbour(
    stems.map((stem) => (stem ? hashOf(stem) : NO_KEY)),
    (index, other) => {
      if (stems[index] === stems[other]) sets.join(index, other);
    },
  );
  for (const keyOf of KEYS) {
    eachNeighbour(
      texts.map((text) => hashOf(keyOf(text))),
      (index, other) => {
        if (differSlightly(texts[index] ?? '', texts[other] ?? '')) sets.join(index, other);
      },
    );
  }

  const numbers = new Map<number, number>();
  const groups = new Map<string, number>();
  distinct.forEach((password, index) => {
    const root = sets.rootOfShared(index);
    if (root === undefined) return;
    if (!numbers.has(root)) numbers.set(root, numbers.size + 1);
    groups.set(password, numbers.get(root) ?? 0);
  });
  return groups;
}

/** Whether `password` is that close to `other`, or is `other` with a little added. */
export function isNearCopy(password: string, other: string): boolean {
  if (password === other || Math.max(password.length, other.length) > LONGEST) return false;
  const [first, second] = [password.toLowerCase(), other.toLowerCase()];
  const stem = stemOf(first);
  const isAddedTo = first.includes(second) && first.length <= second.length * 2;
  return isAddedTo || differSlightly(first, second) || (stem !== undefined && stem === stemOf(second));
}

/** The word that is left without the digits and signs around it: `summer` for `Summ3r2024!` and `summer25`. */
function stemOf(text: string): string | undefined {
  const core = /\p{L}(?:.*\p{L})?/su.exec(text)?.[0] ?? '';
  const letters = core.replace(/\P{L}/gu, '').length;
  if (letters < SHORTEST_STEM || core.length * 3 < text.length) return undefined;
  return core.replace(/[@4310!$57]/g, (sign) => LOOKALIKES[sign] ?? sign);
}

/** FNV-1a, cut to a small positive integer. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

/** Pairs each index with the latest few that have its key. In typed arrays, since a large `Map` slows as it grows. */
function eachNeighbour(keys: number[], visit: (index: number, other: number) => void): void {
  const latest = new Int32Array(keys.length * 2 + 1).fill(-1);
  const previous = new Int32Array(keys.length);
  keys.forEach((key, index) => {
    if (key === NO_KEY) return;
    let slot = key % latest.length;
    while (latest[slot] !== -1 && keys[latest[slot] ?? 0] !== key) slot = (slot + 1) % latest.length;
    let other = (previous[index] = latest[slot] ?? -1);
    latest[slot] = index;
    for (let step = 0; other >= 0 && step < NEIGHBOURS; step++, other = previous[other] ?? -1)
      visit(index, other);
  });
}

/** They differ in one stretch, or in a few places, that make up at most a quarter of the longer one. */
function differSlightly(first: string, second: string): boolean {
  const shorter = Math.min(first.length, second.length);
  const longer = Math.max(first.length, second.length);
  const allowed = Math.floor(longer / 4);
  let start = 0;
  while (start < shorter && first[start] === second[start]) start++;
  let end = 0;
  while (start + end < shorter && first.at(-1 - end) === second.at(-1 - end)) end++;
  if (longer - start - end <= allowed) return true;
  if (shorter !== longer) return false;
  let differences = 0;
  for (let index = start; index < longer - end; index++) if (first[index] !== second[index]) differences++;
  return differences <= allowed;
}

function disjointSets(size: number): {
  join: (first: number, second: number) => void;
  /** Undefined for a member that was never joined. */
  rootOfShared: (member: number) => number | undefined;
} {
  const parents = Int32Array.from({ length: size }, (_, index) => index);
  const joined = new Uint8Array(size);
  const rootOf = (member: number): number => {
    let at = member;
    while (parents[at] !== at) at = parents[at] = parents[parents[at] ?? 0] ?? 0;
    return at;
  };
  return {
    join(first, second) {
      parents[rootOf(first)] = rootOf(second);
      joined[first] = joined[second] = 1;
    },
    rootOfShared: (member) => (joined[member] ? rootOf(member) : undefined),
  };
}
