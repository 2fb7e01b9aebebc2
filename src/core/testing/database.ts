import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { KeyStores } from '../secrets/data-key.ts';
import { closedKeychain } from '../secrets/keychain.ts';
import { databaseKeyOf } from '../secrets/keys.ts';
import { connect, decryptPage, PAGE_BYTES } from '../store/cipher.ts';
import { DATABASE_FILE } from '../store/database.ts';

/** The harness's, and that of the data folders under test/released. */
export const DATA_KEY = '5a'.repeat(32);
/** For `openEngine` and `openDatabase` on the harness's folder. */
export const DATABASE_KEY = databaseKeyOf(DATA_KEY);

/** A workspace's database as it stands, with no upgrade. Close it, or hold it with `using`. */
export function openTestDatabase(folder: string, dataKey = DATA_KEY) {
  return connect(join(folder, DATABASE_FILE), databaseKeyOf(dataKey), { timeout: 60_000 });
}

/** Every page of the database and of its log, in use or not, for a search that encryption would otherwise blind. */
export function decryptedDatabase(folder: string, dataKey = DATA_KEY): Buffer {
  const key = databaseKeyOf(dataKey);
  const path = join(folder, DATABASE_FILE);
  const [database, log] = [
    readFileSync(path),
    existsSync(`${path}-wal`) ? readFileSync(`${path}-wal`) : Buffer.of(),
  ];
  const pages: Buffer[] = [];
  for (let at = 0; at + PAGE_BYTES <= database.length; at += PAGE_BYTES)
    pages.push(decryptPage(database.subarray(at), at / PAGE_BYTES, key));
  // The log has a header of 32 bytes, and each page one of 24 that starts with its number.
  for (let at = 32; at + 24 + PAGE_BYTES <= log.length; at += 24 + PAGE_BYTES)
    pages.push(decryptPage(log.subarray(at + 24), log.readUInt32BE(at) - 1, key));
  const plain = Buffer.concat(pages);
  if (!plain.includes('CREATE TABLE')) throw new Error('That key does not decrypt the database.');
  return plain;
}

/** A computer with the variable set and no keychain, whose key files lie beside the data folder. */
export function keyStores(folder: string, changes: Partial<KeyStores> = {}): KeyStores {
  const keyFolder = join(dirname(folder), 'keys');
  return { variable: DATA_KEY, keychain: closedKeychain('missing'), keyFolder, ...changes };
}
