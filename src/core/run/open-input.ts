import { UserError } from '../../shared/errors.ts';
import { takes } from '../../shared/kinds.ts';
import type { AuditInput, InputFiles } from '../engine-inputs.ts';
import { MEGABYTE } from '../import/limits.ts';
import {
  openSourceFile,
  sha256Of,
  sourceFromBytes,
  sourceFromPipe,
  type SourceFile,
} from '../import/source-file.ts';
import { KINDS } from '../kinds/index.ts';
import { scrubCardNumbers } from '../scrub.ts';
import type { ParsedInput } from '../kinds/parsed-input.ts';

const LARGEST_KEY_FILE = 200 * MEGABYTE;

export interface IdentifiedFile {
  /** Safe to store. */
  name: string;
  bytes: number;
  /** Unkeyed, so it is never stored. */
  digest: Buffer;
}

export async function openFiles(
  { files, password, cached, decrypted }: InputFiles,
  signal?: AbortSignal,
): Promise<SourceFile[]> {
  if (files.length === 0) throw new UserError('no-file', 'No file was given.', 'Choose the file to audit.');
  return Array.fromAsync(files, async (file) => {
    if ('path' in file) return { ...(await openSourceFile(file.path)), decrypted };
    if ('manager' in file) {
      const { sourceFromManager } = await import('../import/programs/live-vault.ts');
      return sourceFromManager(file.manager, { password, cached, signal });
    }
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
    const digest = Buffer.from(await sha256Of(file.chunks()), 'hex');
    identified.push({ name: scrubCardNumbers(file.name), bytes: file.size, digest });
  }
  return identified;
}

export async function parseInput(input: AuditInput, files: SourceFile[], today: Date): Promise<ParsedInput> {
  const { encoding } = input;
  if (encoding !== undefined) (await import('../import/text/decode.ts')).checkEncodingName(encoding);
  const [file, ...others] = files.map((each) => ({ ...each, encoding }));
  const kind = KINDS[input.kind];
  if (!file || (others.length > 0 && !takes(input.kind, 'several-files'))) {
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
