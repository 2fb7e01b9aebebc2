// A backup's database arrives as plain pages, which may be full to their last byte, so SQLCipher's IV and HMAC have no
// room in them. The driver also reads wxSQLite3's AES-256 format, which adds nothing to a page. So the pages are
// written in that, under a key that is never stored, for the moment that it takes to copy their rows out.
import { createCipheriv, hash, randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import type { Cipher } from '../store/cipher.ts';
import { damagedBackup } from './read-backup.ts';

const KEY_ROUNDS = 4002;
const PAGE_SIZE_AT = 16;

/** Saves a plain database as a new file, and gives what opens it. */
export async function saveEncrypted(path: string, database: AsyncIterable<Uint8Array>): Promise<Cipher> {
  // The format reads 32 characters of a password.
  const secret = randomBytes(24).toString('base64');
  let key = Buffer.from(secret);
  for (let round = 0; round < KEY_ROUNDS; round++) key = hash('sha256', key, 'buffer');
  let pageBytes = 0;

  async function* encrypted(): AsyncGenerator<Buffer> {
    let rest = Buffer.alloc(0);
    let number = 1;
    for await (const piece of database) {
      rest = Buffer.concat([rest, piece]);
      if (rest.length < PAGE_SIZE_AT + 2) continue;
      pageBytes ||= pageSize(rest);
      const pages: Buffer[] = [];
      for (; rest.length >= pageBytes; rest = rest.subarray(pageBytes))
        pages.push(encryptPage(rest.subarray(0, pageBytes), number++, key));
      yield Buffer.concat(pages);
    }
    if (rest.length > 0) throw damagedBackup();
  }

  await writeFile(path, encrypted(), { flag: 'wx', mode: 0o600 });
  const settings = `PRAGMA cipher = 'aes256cbc'; PRAGMA legacy = 1; PRAGMA legacy_page_size = ${pageBytes}`;
  return { settings, secret };
}

/** The size of a page, from SQLite's header, in which 1 stands for 65,536. */
function pageSize(header: Buffer): number {
  const stored = header.readUInt16BE(PAGE_SIZE_AT);
  const bytes = stored === 1 ? 65_536 : stored;
  if (bytes < 512 || !Number.isInteger(Math.log2(bytes))) throw damagedBackup();
  return bytes;
}

/** Each page has a key and an IV of its own, both from its number. The constants are the format's. */
function encryptPage(page: Buffer, number: number, key: Buffer): Buffer {
  const suffix = Buffer.from('\0\0\0\0sAlT');
  suffix.writeUInt32LE(number);
  const seed = Buffer.alloc(16);
  for (let at = 0, state = number + 1; at < seed.length; at += 4)
    seed.writeUInt32LE((state = (state * 40_692) % 2_147_483_399), at);
  const pageKey = hash('sha256', Buffer.concat([key, suffix]), 'buffer');
  return createCipheriv('aes-256-cbc', pageKey, hash('md5', seed, 'buffer'))
    .setAutoPadding(false)
    .update(page);
}
