// A database is in SQLCipher 4's format under a raw key: each page is AES-256-CBC, and ends with its IV and an HMAC.
// Keys here are 64 hex digits. Null stands for the plain database of an earlier release.
import { createDecipheriv } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import Database from 'better-sqlite3';
import { systemCode } from '../../shared/errors.ts';

/** Four times the default, for a quarter of the system calls over a large audit. */
export const PAGE_BYTES = 16_384;
const IV_BYTES = 16;
const HMAC_BYTES = 64;
const IV_AT = PAGE_BYTES - IV_BYTES - HMAC_BYTES;
/** The first page has its salt in place of this. */
const SQLITE_START = Buffer.from('SQLite format 3\0');
/** SQLite's header reserves this many zeros, and free space holds more. Random bytes never do. */
const ZEROS = Buffer.alloc(20);
const PAGES_INSPECTED = 16;

/** How the driver is told to open a file. `settings` apply to the next key that it is given. */
export interface Cipher {
  settings: string;
  secret: string;
}

export function cipherFor(key: string | null): Cipher {
  if (key === null) return { settings: '', secret: '' };
  return {
    settings: `PRAGMA cipher = 'sqlcipher'; PRAGMA legacy = 4; PRAGMA legacy_page_size = ${PAGE_BYTES}`,
    secret: `x'${key}'`,
  };
}

const keys = new WeakMap<Database.Database, string>();

export function connect(
  path: string,
  key: string | null,
  options?: Database.Options,
): Database.Database & Disposable {
  const db = new Database(path, options);
  if (key !== null) {
    const { settings, secret } = cipherFor(key);
    db.exec(`${settings}; PRAGMA key = "${secret}"`);
    keys.set(db, key);
  }
  // SQLite's temporary files are not encrypted.
  db.exec('PRAGMA temp_store = MEMORY');
  return Object.assign(db, { [Symbol.dispose]: () => void db.close() });
}

/** For opening the same database again. */
export function keyOf(db: Database.Database): string {
  const key = keys.get(db);
  if (key === undefined) throw new Error('The connection has no key.');
  return key;
}

export interface DatabaseFile {
  /** `broken` is neither plain nor ciphertext, so no key can open it. */
  form: 'none' | 'plain' | 'encrypted' | 'broken';
  /** True for its key even when it is damaged, which SQLite cannot tell from a wrong key. */
  fits: (key: string) => boolean;
}

/**
 * Reads the start of a database, and changes nothing. Closing a file drops every lock that the process has on it, so
 * call this only while the process has no connection to that database.
 */
export function inspectDatabase(path: string): DatabaseFile {
  const { start, bytes } = readStart(path);
  const pages = Array.from({ length: Math.floor(start.length / PAGE_BYTES) }, (_, index) =>
    start.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES),
  );
  const fits = (key: string): boolean =>
    pages.some((page, index) => decryptPage(page, index, key).subarray(0, IV_AT).includes(ZEROS));
  if (bytes === 0) return { form: 'none', fits };
  if (start.subarray(0, SQLITE_START.length).equals(SQLITE_START)) return { form: 'plain', fits };
  return { form: bytes % PAGE_BYTES === 0 && !start.includes(ZEROS) ? 'encrypted' : 'broken', fits };
}

function readStart(path: string): { start: Buffer; bytes: number } {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const start = Buffer.alloc(PAGE_BYTES * PAGES_INSPECTED);
    return { start: start.subarray(0, readSync(file, start)), bytes: fstatSync(file).size };
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return { start: Buffer.alloc(0), bytes: 0 };
    throw Object.assign(new Error('The database cannot be read.'), { code: 'SQLITE_CANTOPEN' });
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A database that nothing has open, as a plain one of the same size. The driver can only write that to a file. */
export async function* decryptedPages(path: string, key: string): AsyncGenerator<Buffer> {
  await using file = await open(path);
  let index = 0;
  const block = Buffer.alloc(PAGE_BYTES * 16);
  for (let read; (read = (await file.read(block)).bytesRead) > 0;) {
    for (let at = 0; at < read; at += PAGE_BYTES)
      yield decryptPage(block.subarray(at, at + PAGE_BYTES), index++, key);
  }
}

export function decryptPage(page: Buffer, index: number, key: string): Buffer {
  const start = index === 0 ? SQLITE_START : Buffer.alloc(0);
  const iv = page.subarray(IV_AT, IV_AT + IV_BYTES);
  const decipher = createDecipheriv('aes-256-cbc', Buffer.from(key, 'hex'), iv).setAutoPadding(false);
  return Buffer.concat([start, decipher.update(page.subarray(start.length, IV_AT))], PAGE_BYTES);
}
