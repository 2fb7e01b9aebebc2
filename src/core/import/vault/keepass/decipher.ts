import { createDecipheriv } from 'node:crypto';
import { decrypt as decryptTwofishBlock, makeSession } from 'twofish-ts';
import { damagedDatabase } from './byte-reader.ts';
import type { KdbxHeader } from './kdbx-header.ts';
import { chachaStream } from './keystream.ts';

/** Decrypts the next chunk or, given none, what is left. */
type Decipher = (chunk?: Buffer) => Buffer;

const BLOCK_BYTES = 16;

export function decipher({ cipher, iv }: Pick<KdbxHeader, 'cipher' | 'iv'>, key: Buffer): Decipher {
  return { aes: aesCbc, chacha20, twofish: twofishCbc }[cipher](key, iv);
}

function chacha20(key: Buffer, iv: Buffer): Decipher {
  const stream = chachaStream(key, iv);
  return (chunk) => stream.apply(Buffer.from(chunk ?? []));
}

function aesCbc(key: Buffer, iv: Buffer): Decipher {
  const aes = createDecipheriv('aes-256-cbc', key, iv);
  return (chunk) => {
    try {
      return chunk ? aes.update(chunk) : aes.final();
    } catch {
      throw damagedDatabase();
    }
  };
}

/** The library has only the block cipher, so the chaining and the padding are done here. */
function twofishCbc(key: Buffer, iv: Buffer): Decipher {
  const session = makeSession(key);
  /** The block last decrypted, then the ciphertext that is still to come. */
  let chain = iv;

  function take(blocks: number): Buffer {
    const plain = Buffer.alloc(blocks * BLOCK_BYTES);
    for (let at = 0; at < plain.length; at += BLOCK_BYTES) {
      decryptTwofishBlock(chain, at + BLOCK_BYTES, plain, at, session);
    }
    for (let at = 0; at < plain.length; at++) plain[at] = (plain[at] ?? 0) ^ (chain[at] ?? 0);
    chain = chain.subarray(plain.length);
    return plain;
  }

  return (chunk) => {
    if (chunk) {
      chain = Buffer.concat([chain, chunk]);
      // The last block is held back, since it may be the one with the padding.
      return take(Math.max(0, Math.ceil(chain.length / BLOCK_BYTES) - 2));
    }
    if (chain.length !== 2 * BLOCK_BYTES) throw damagedDatabase();
    const last = take(1);
    const padding = last.readUInt8(BLOCK_BYTES - 1);
    if (padding === 0 || padding > BLOCK_BYTES) throw damagedDatabase();
    return last.subarray(0, -padding);
  };
}
