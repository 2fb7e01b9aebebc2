import { createHash, randomBytes, scryptSync } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import type { AuditInput, InputFiles } from '../engine-api.ts';
import { openSourceFile, sourceFromBytes, sourceFromPipe, type SourceFile } from '../import/source-file.ts';
import { KINDS } from '../kinds/index.ts';
import type { Lookups } from '../kinds/lookups.ts';
import { scrubCardNumbers } from '../scrub.ts';
import type { Intake } from './intake.ts';

const LARGEST_KEY_FILE = 200 * 1024 * 1024;

export interface IdentifiedFile {
  /** Safe to store. */
  name: string;
  bytes: number;
  /** Unkeyed, so it is never stored. */
  digest: Buffer;
}

export async function openFiles({ files }: InputFiles): Promise<SourceFile[]> {
  if (files.length === 0) throw new UserError('no-file', 'No file was given.', 'Choose the file to audit.');
  return Array.fromAsync(files, async (file) => {
    if ('path' in file) return openSourceFile(file.path);
    return 'text' in file ? pasted(file.text) : standardInput(file.piped);
  });
}

function standardInput(bytes: Buffer): SourceFile {
  if (bytes.length > 0) return sourceFromPipe('Standard input', bytes);
  throw new UserError(
    'empty-file',
    'Standard input is empty.',
    'Check that the command before the pipe works.',
  );
}

function pasted(text: string): SourceFile {
  if (text.trim() === '') throw new UserError('empty-file', 'The text is empty.', 'Paste the list to check.');
  return sourceFromBytes('Pasted list', Buffer.from(text));
}

export async function identify(files: SourceFile[]): Promise<IdentifiedFile[]> {
  const identified: IdentifiedFile[] = [];
  for (const file of files) {
    const hash = createHash('sha256');
    for await (const chunk of file.chunks()) hash.update(chunk);
    identified.push({ name: scrubCardNumbers(file.name), bytes: file.size, digest: hash.digest() });
  }
  return identified;
}

export async function openIntake(input: AuditInput, files: SourceFile[], today: Date): Promise<Intake> {
  const { encoding } = input;
  if (encoding !== undefined) (await import('../import/text/decode.ts')).checkEncodingName(encoding);
  const [file, ...others] = files.map((each) => ({ ...each, encoding }));
  const kind = KINDS[input.kind];
  if (!file || (others.length > 0 && !kind.severalFiles)) {
    throw new UserError(
      'one-file-only',
      'Only card files can be audited together.',
      'Audit these files one at a time.',
    );
  }
  const keyFile = input.keyFilePath === undefined ? undefined : await readKeyFile(input.keyFilePath);
  return kind.open([file, ...others], { ...input, keyFile }, today);
}

async function readKeyFile(path: string): Promise<Buffer> {
  const file = await openSourceFile(path).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      'key-file-unreadable',
      `The key file could not be opened. ${error.message}`,
      'Choose the key file that this database was made with.',
    );
  });
  if (file.size > LARGEST_KEY_FILE) {
    throw new UserError(
      'key-file-unreadable',
      'The key file is larger than 200 MB.',
      'Check that it is the right file.',
    );
  }
  return file.slice(0, file.size);
}

// Without a lasting key there is no keyed fingerprint to know a file by. An unkeyed digest of a small
// file would let a thief test guesses at its one password, so the check is slow and salted, and has
// only one hex digit for each distinct look-up in the file.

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
