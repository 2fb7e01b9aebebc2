import { createHash } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import type { AuditInput, InputFiles } from '../engine-api.ts';
import { openSourceFile, sourceFromBytes, type SourceFile } from '../import/source-file.ts';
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
  const opened: SourceFile[] = [];
  for (const file of files) opened.push('path' in file ? await openSourceFile(file.path) : pasted(file.text));
  return opened;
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

/** Each kind's readers are loaded only when they are needed. */
export async function openIntake(input: AuditInput, files: SourceFile[], today: Date): Promise<Intake> {
  const { kind, columns, password, keyFilePath } = input;
  if (kind === 'cards')
    return (await import('../kinds/cards/intake.ts')).cardIntake(files, { columns, today });
  const [file, ...others] = files;
  if (!file || others.length > 0) {
    throw new UserError(
      'one-file-only',
      'Only card files can be audited together.',
      'Audit these files one at a time.',
    );
  }
  if (kind === 'emails') return (await import('../kinds/addresses/intake.ts')).addressIntake(file, columns);
  const keyFile = keyFilePath === undefined ? undefined : await readKeyFile(keyFilePath);
  return (await import('../kinds/vault/intake.ts')).vaultIntake(file, { password, keyFile, columns }, today);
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
