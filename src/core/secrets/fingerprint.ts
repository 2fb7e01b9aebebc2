import { hash } from 'node:crypto';
import type { ItemKind } from '../../shared/verdicts.ts';

const FINGERPRINT_DIGITS = 32;
const BLOCK_BYTES = 64;
const DIGEST_BYTES = 32;
/** In UTF-8, for each of a string's UTF-16 code units. */
const MOST_BYTES_PER_UNIT = 3;

/** The kind keeps a password apart from a card with the same digits. */
export function fingerprintText(kind: ItemKind, secret: string): string {
  return `${kind}:${secret}`;
}

/** One block of the key, combined with `pad`, and then room for a message. */
function padded(key: Uint8Array, pad: number, messageBytes: number): Buffer {
  const bytes = Buffer.alloc(BLOCK_BYTES + messageBytes, pad);
  key.forEach((byte, index) => (bytes[index] = byte ^ pad));
  return bytes;
}

/**
 * The first 16 bytes of HMAC-SHA-256 (RFC 2104), as hex, for a key of at most 64 bytes. It is made of two one-shot
 * hashes, which are quicker than making and collecting a `createHmac` object for each of a million cards.
 */
export function fingerprinter(key: Uint8Array): (text: string) => string {
  const outer = padded(key, 0x5c, DIGEST_BYTES);
  let inner = padded(key, 0x36, 0);
  return (text) => {
    if (inner.length < BLOCK_BYTES + text.length * MOST_BYTES_PER_UNIT)
      inner = padded(key, 0x36, text.length * MOST_BYTES_PER_UNIT);
    const message = inner.subarray(0, BLOCK_BYTES + inner.write(text, BLOCK_BYTES));
    outer.write(hash('sha256', message, 'binary'), BLOCK_BYTES, 'latin1');
    return hash('sha256', outer, 'hex').slice(0, FINGERPRINT_DIGITS);
  };
}
