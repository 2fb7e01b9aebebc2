// This streams, because kdbxweb builds the whole XML tree, at about 25 MB for each 1,000 entries.
import { StringDecoder } from 'node:string_decoder';
import { PasswordOrKeyFileNeeded, UserError } from '../../../../shared/errors.ts';
import type { SourceFile } from '../../source-file.ts';
import { sha256 } from '../key-derivation.ts';
import type { Vault, VaultOptions } from '../vault.ts';
import { damagedDatabase } from './byte-reader.ts';
import { compositeKeys } from './composite-key.ts';
import { readDatabase } from './database.ts';
import { parseHeader, type KdbxHeader } from './kdbx-header.ts';
import { unlock, withPayload, type KdbxKeys } from './kdbx-payload.ts';
import { keePassEntries } from './keepass-entries.ts';
import { checkSize } from './size-check.ts';

const MAX_HEADER_BYTES = 1024 * 1024;

export async function readKdbx(file: SourceFile, options: VaultOptions): Promise<Vault> {
  const header = parseHeader(await file.slice(0, MAX_HEADER_BYTES));
  const keys = await findKeys(file, header, options);
  await withPayload(file, header, keys, (xml) => checkSize(decode(xml, 'latin1')));
  const database = await withPayload(file, header, keys, (xml, stream) =>
    readDatabase(decode(xml, 'utf8'), stream),
  );

  // Nothing else in KDBX 3.1 guards the key of the protected values, and a wrong one garbles every password.
  const { headerHash } = database;
  if (header.version3 && headerHash && headerHash !== sha256(header.bytes).toString('base64'))
    throw damagedDatabase();

  return {
    formatId: 'keepass-kdbx',
    formatName: `KeePass database (KDBX ${header.version})`,
    encrypted: true,
    identity: database.rootUuid || undefined,
    isIdentityShared: true,
    entries: keePassEntries(database),
    notices: [],
  };
}

async function findKeys(file: SourceFile, header: KdbxHeader, options: VaultOptions): Promise<KdbxKeys> {
  if (options.password === undefined && !options.keyFile) {
    throw new PasswordOrKeyFileNeeded('This KeePass database is encrypted.');
  }
  for (const compositeKey of compositeKeys(options)) {
    const keys = await unlock(file, header, compositeKey);
    if (keys) return keys;
  }
  throw new UserError(
    'wrong-password',
    options.keyFile
      ? 'That password and key file do not open this KeePass database.'
      : 'That password does not open this KeePass database.',
    'Check the password, and whether the database has a key file. One that needs a hardware key cannot be opened here: export it as XML.',
  );
}

async function* decode(chunks: AsyncIterable<Buffer>, encoding: 'utf8' | 'latin1'): AsyncGenerator<string> {
  const decoder = new StringDecoder(encoding);
  for await (const chunk of chunks) yield decoder.write(chunk);
  yield decoder.end();
}
