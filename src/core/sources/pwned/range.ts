import { HashList, PREFIX_DIGITS, splitHash, SUFFIX_DIGITS, viewOf } from '../hash-list.ts';

/** All the hashes that Pwned Passwords lists under one prefix. */
export interface Range {
  /** How often the hash was seen: 0 when it is not listed, or only as padding. The caller checks its prefix. */
  find(sha1: string): number;
}

/** Throws unless the body is nothing but lines of a SHA-1 suffix and a count, since anything else could hide a match. */
export function readHashes(body: Buffer, hashes = new HashList()): HashList {
  let end = body.length;
  while (body[end - 1] === 10 || body[end - 1] === 13) end--;
  hashes.size = 0;
  if (end === 0 || hashes.addLines(viewOf(body), 0, end) < end) throw new SyntaxError('Not a range.');
  return hashes;
}

/** One list serves every range in turn, to spare the garbage collector. `of` is the body that it holds at present. */
const shared: { hashes: HashList; of?: Buffer } = { hashes: new HashList() };

function sharedHashes(body: Buffer): HashList {
  if (shared.of !== body) {
    shared.of = undefined;
    readHashes(body, shared.hashes);
    shared.of = body;
  }
  return shared.hashes;
}

/** Throws as `readHashes` does. */
export function parseRange(body: Buffer): Range {
  sharedHashes(body);
  return {
    find(sha1) {
      const hashes = sharedHashes(body);
      const { tail } = splitHash(sha1);
      const suffix = sha1.slice(PREFIX_DIGITS).toUpperCase();
      const tails = hashes.tails.subarray(0, hashes.size);
      for (let index = tails.indexOf(tail); index >= 0; index = tails.indexOf(tail, index + 1)) {
        const start = hashes.offsets[index] ?? 0;
        if (body.toString('latin1', start, start + SUFFIX_DIGITS).toUpperCase() === suffix)
          return hashes.counts[index] ?? 0;
      }
      return 0;
    },
  };
}
