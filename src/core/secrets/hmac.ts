import { hash } from 'node:crypto';

const BLOCK_BYTES = 64;
const DIGEST_BYTES = 32;
const USUAL_TEXT_BYTES = 192;

/**
 * HMAC-SHA-256 (RFC 2104) of UTF-8 text, as Latin-1, for a key of at most 64 bytes. `createHmac` makes
 * a native object for each call, and takes half as long again over a million cards.
 */
export function hmacWith(key: Buffer): (text: string) => string {
  function padded(pad: number, room: number): Buffer {
    const block = Buffer.alloc(BLOCK_BYTES + room, pad);
    for (const [at, byte] of key.entries()) block[at] = byte ^ pad;
    return block;
  }
  const usual = padded(0x36, USUAL_TEXT_BYTES);
  const outer = padded(0x5c, DIGEST_BYTES);
  const viewsByLength: Buffer[] = [];

  function inner(text: string): Buffer {
    if (text.length * 3 > USUAL_TEXT_BYTES) return Buffer.concat([padded(0x36, 0), Buffer.from(text)]);
    const length = usual.write(text, BLOCK_BYTES);
    return (viewsByLength[length] ??= usual.subarray(0, BLOCK_BYTES + length));
  }

  return (text) => {
    outer.write(hash('sha256', inner(text), 'binary'), BLOCK_BYTES, 'latin1');
    return hash('sha256', outer, 'binary');
  };
}
