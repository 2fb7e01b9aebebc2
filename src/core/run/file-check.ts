// Without a lasting key there is no keyed fingerprint to know a file by. An unkeyed digest of a small
// file would let a thief test guesses at its one password, so the check is slow and salted, and has
// only one hex digit for each distinct look-up in the file.
import { randomBytes, scryptSync } from 'node:crypto';
import type { Lookups } from '../kinds/lookups.ts';
import type { IdentifiedFile } from './open-input.ts';

const MOST_DIGITS = 32;
/** A shorter check could pass for another file by chance. */
const DECISIVE_DIGITS = 12;

function slowDigest(files: IdentifiedFile[], salt: string): string {
  return scryptSync(Buffer.concat(files.map(({ digest }) => digest)), salt, MOST_DIGITS / 2).toString('hex');
}

export function fileCheck(files: IdentifiedFile[], lookups: Lookups): string {
  const salt = randomBytes(16).toString('hex');
  const digits = Math.max(1, Object.values(lookups).flat().length);
  return `${salt}:${slowDigest(files, salt).slice(0, digits)}`;
}

export function passesFileCheck(files: IdentifiedFile[], check: string): 'no' | 'probably' | 'yes' {
  const [salt = '', digits = ''] = check.split(':');
  if (!slowDigest(files, salt).startsWith(digits)) return 'no';
  return digits.length >= DECISIVE_DIGITS ? 'yes' : 'probably';
}
