import { open, type FileHandle } from 'node:fs/promises';
import { Decrypter } from 'age-encryption';
import { systemCode, UserError } from '../../shared/errors.ts';
import type { Passphrase } from '../engine-api.ts';
import { BACKUP_FORMAT, headerSchema, versionSchema, webStream, type Header } from './format.ts';

/** How the header of an age file with a passphrase starts. */
const AGE_START = 'age-encryption.org/v1\n-> scrypt ';
/** How far to look for the end of a header: far more than age's or ours takes. */
const MAX_HEADER_BYTES = 4096;
const UNCHANGED = 'Nothing was changed.';

/** Gives its header, and its plain database to `save`. It resolves only when every byte has proved genuine. */
export async function readBackup(
  path: string,
  passphrase: Passphrase,
  save: (database: AsyncIterable<Uint8Array>) => Promise<void>,
): Promise<Header> {
  await using file = await openBackupFile(path);
  const plain = decrypted(file, await passphrase());
  try {
    // age works in pieces of 64 KB, so the first holds the whole header.
    const first = Buffer.from((await plain.next()).value ?? []);
    const headerEnd = first.subarray(0, MAX_HEADER_BYTES).indexOf('\n') + 1;
    const header = parseHeader(first.toString('utf8', 0, headerEnd));
    let bytes = first.length - headerEnd;
    async function* database(): AsyncGenerator<Uint8Array> {
      yield first.subarray(headerEnd);
      for await (const piece of plain) {
        bytes += piece.length;
        yield piece;
      }
    }
    await save(database());
    if (bytes !== header.databaseBytes) throw damagedBackup();
    return header;
  } finally {
    await plain.return();
  }
}

async function openBackupFile(path: string): Promise<FileHandle> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    const { buffer } = await file.read({ buffer: Buffer.alloc(MAX_HEADER_BYTES), position: 0 });
    if (!buffer.toString('latin1').startsWith(AGE_START)) throw notABackup();
    // The library would read a file of any size in search of the header's last line.
    if (!/\n--- .*\n/.test(buffer.toString('latin1'))) throw damagedBackup();
    return file;
  } catch (error) {
    await file?.close();
    if (error instanceof UserError) throw error;
    throw new UserError(
      systemCode(error) === 'ENOENT' ? 'file-not-found' : 'file-unreadable',
      `The backup could not be read (${systemCode(error) ?? 'unknown cause'}).`,
      'Check that it names a file that you may read.',
    );
  }
}

async function* decrypted(file: FileHandle, passphrase: string): AsyncGenerator<Uint8Array, void> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  try {
    yield* await decrypter.decrypt(webStream(file.createReadStream({ start: 0 })));
  } catch (error) {
    if (!(error instanceof Error && error.message.startsWith('no identity matched'))) throw damagedBackup();
    throw new UserError(
      'wrong-password',
      'That passphrase does not open the backup.',
      `Check it and try again. If it is right, the start of the file has been altered. ${UNCHANGED}`,
    );
  }
}

function parseHeader(line: string): Header {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    throw notABackup();
  }
  const format = versionSchema.safeParse(value).data?.format;
  if (format === undefined) throw notABackup();
  if (format > BACKUP_FORMAT) throw newerBackup();
  const header = headerSchema.safeParse(value).data;
  if (!header) throw damagedBackup();
  return header;
}

function notABackup(): UserError {
  return new UserError(
    'not-a-backup',
    'That file is not a backup made by Exposure Audit.',
    'Choose a file that "exposure-audit backup" or Settings saved.',
  );
}

export function damagedBackup(): UserError {
  return new UserError(
    'backup-damaged',
    'The backup is cut short or has been altered.',
    `Copy it again from where it was saved, or use another. ${UNCHANGED}`,
  );
}

export function newerBackup(): UserError {
  return new UserError(
    'backup-newer',
    'The backup was made by a newer release of Exposure Audit.',
    `Update Exposure Audit, and restore it then. ${UNCHANGED}`,
  );
}
