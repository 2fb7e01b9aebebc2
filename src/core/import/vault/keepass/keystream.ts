import { createHash } from 'node:crypto';
import { chacha20 } from '@noble/ciphers/chacha.js';
import { salsa20 } from '@noble/ciphers/salsa.js';
import { sha256 } from '../key-derivation.ts';
import { unsupportedCipher } from '../../refusals.ts';

/** A stream cipher that keeps its place from one call to the next. */
export interface Keystream {
  /** Decrypts in place. */
  apply(bytes: Buffer): Buffer;
  skip(length: number): void;
}

const BLOCK_BYTES = 64;
const PAGE_BYTES = 256 * BLOCK_BYTES;
const SALSA20_NONCE = 'e830094b97205d2a';
const [NONE, SALSA20, CHACHA20] = [0, 2, 3];

export function chachaStream(key: Buffer, nonce: Buffer): Keystream {
  return keystream(chacha20, key, nonce);
}

/** The stream that hides protected values inside the decrypted XML. */
export function innerStream(id: number, key: Buffer): Keystream {
  if (id === NONE) return { apply: (bytes) => bytes, skip: () => {} };
  if (id === SALSA20) return keystream(salsa20, sha256(key), Buffer.from(SALSA20_NONCE, 'hex'));
  if (id === CHACHA20) {
    const hash = createHash('sha512').update(key).digest();
    return chachaStream(hash.subarray(0, 32), hash.subarray(32, 44));
  }
  throw unsupportedCipher(
    'The KeePass database protects its fields with a cipher that cannot be opened here.',
    'Save it again with a current release of KeePass or KeePassXC.',
  );
}

function keystream(cipher: typeof chacha20, key: Buffer, nonce: Buffer): Keystream {
  const zeros = new Uint8Array(PAGE_BYTES);
  const page = new Uint8Array(PAGE_BYTES);
  let pageStart = -1;
  let position = 0;
  return {
    apply(bytes) {
      for (let index = 0; index < bytes.length; index++, position++) {
        const offset = position % PAGE_BYTES;
        if (position - offset !== pageStart) {
          pageStart = position - offset;
          cipher(key, nonce, zeros, page, pageStart / BLOCK_BYTES);
        }
        bytes[index] = (bytes[index] ?? 0) ^ (page[offset] ?? 0);
      }
      return bytes;
    },
    skip(length) {
      position += length;
    },
  };
}
