import { extname } from 'node:path';
import { UserError } from '../../../shared/errors.ts';
import type { AddMember } from '../zip.ts';

/** The most that a common evidence platform takes, checked after unzipping. */
export const MAX_PART_BYTES = 25_000_000;
/** The rest is room for rows that were taken but not yet counted, and for the end of the file. */
const FULL = 0.95;

/** Shares rows out among parts: each pass over its result goes on where the last stopped, until the part is full. */
type Cut = <Row>(rows: Iterable<Row>) => Iterable<Row>;

/**
 * Adds a file whole if it fits, and else as `name.part-1.csv` and so on. `prepare` cuts the file's rows, and gives a
 * function that writes one part, so that each is a whole file with its own heading. Gives the members' names.
 */
export async function addInParts(
  add: AddMember,
  name: string,
  prepare: (cut: Cut) => () => Iterable<string>,
  limit = MAX_PART_BYTES,
): Promise<string[]> {
  const part = { bytes: 0, rows: 0, hasMore: false };
  const write = prepare((rows) => {
    const iterator = rows[Symbol.iterator]();
    let next = iterator.next();
    return {
      *[Symbol.iterator]() {
        for (; !next.done; next = iterator.next()) {
          if (part.bytes > limit * FULL) {
            part.hasMore = true;
            return;
          }
          part.rows++;
          yield next.value;
        }
      },
    };
  });
  const names: string[] = [];
  do {
    Object.assign(part, { bytes: 0, rows: 0, hasMore: false });
    // Held in memory, since its name depends on whether another follows.
    const chunks = Array.from(write(), (text) => {
      const chunk = Buffer.from(text);
      part.bytes += chunk.length;
      return chunk;
    });
    if (part.bytes > limit || (part.hasMore && part.rows === 0)) throw tooLarge(name);
    const ending = extname(name);
    const numbered = `${name.slice(0, -ending.length)}.part-${names.length + 1}${ending}`;
    const member = part.hasMore || names.length > 0 ? numbered : name;
    names.push(member);
    await add(member, chunks);
  } while (part.hasMore);
  return names;
}

export function tooLarge(name: string): UserError {
  return new UserError(
    'member-too-large',
    `${name} would pass 25 MB, and cannot be split. The pack was not saved.`,
    'Save that series as a pack of its own, which has no such limit.',
  );
}
