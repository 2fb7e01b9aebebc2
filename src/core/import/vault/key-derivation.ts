import { createHash, pbkdf2, subtle } from 'node:crypto';
import { promisify } from 'node:util';
import { UserError } from '../../../shared/errors.ts';
import { LIMITS } from '../limits.ts';

// A file chooses its own cost. These are well above what any manager offers, and keep the wait to minutes.
const MAX_PBKDF2_ITERATIONS = 20_000_000;
const MAX_AES_ROUNDS = 1_000_000_000;
const MAX_ARGON2_BYTES_FILLED = 64 * 2 ** 30;

const KEY_BYTES = 32;
const AES_BLOCK = 16;
const AES_ROUNDS_PER_CALL = 65_536;

interface Argon2Settings {
  variant: 'argon2d' | 'argon2id';
  salt: Buffer;
  memoryBytes: number;
  iterations: number;
  parallelism: number;
}

export function sha256(...parts: (Buffer | string)[]): Buffer {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest();
}

export async function pbkdf2Key(password: Buffer, salt: Buffer, iterations: number): Promise<Buffer> {
  if (!isCount(iterations)) throw invalidSettings();
  if (iterations > MAX_PBKDF2_ITERATIONS) throw tooSlow();
  return promisify(pbkdf2)(password, salt, iterations, KEY_BYTES, 'sha256');
}

export async function argon2Key(password: Buffer, settings: Argon2Settings): Promise<Buffer> {
  const { variant, salt, memoryBytes, iterations, parallelism } = settings;
  if (memoryBytes > LIMITS.keyDerivationBytes) {
    throw new UserError(
      'key-derivation-memory',
      `Opening the file would take more memory than the limit of ${LIMITS.keyDerivationBytes / 2 ** 30} GiB.`,
      'Lower the memory in its key-derivation settings, and save or export it again.',
    );
  }
  if (memoryBytes * iterations > MAX_ARGON2_BYTES_FILLED) throw tooSlow();
  const memorySize = Math.floor(memoryBytes / 1024);
  if (
    ![memorySize, iterations, parallelism].every(isCount) ||
    memorySize < 8 * parallelism ||
    salt.length < 8
  ) {
    throw invalidSettings();
  }
  const derive = (await import('hash-wasm'))[variant];
  return Buffer.from(
    await derive({
      password,
      salt,
      memorySize,
      iterations,
      parallelism,
      hashLength: KEY_BYTES,
      outputType: 'binary',
    }),
  );
}

/**
 * KeePass's AES-KDF encrypts each half of the key `rounds` times over. CBC over zeros is the same chain, run
 * in native code, and Web Crypto gives each half a thread.
 */
export async function aesKdfKey(key: Buffer, seed: Buffer, rounds: number): Promise<Buffer> {
  if (seed.length !== KEY_BYTES) throw invalidSettings();
  if (rounds > MAX_AES_ROUNDS) throw tooSlow();
  const cipherKey = await subtle.importKey('raw', new Uint8Array(seed), 'AES-CBC', false, ['encrypt']);
  const zeros = new Uint8Array(AES_ROUNDS_PER_CALL * AES_BLOCK);

  async function transform(half: Buffer): Promise<Buffer> {
    let iv = new Uint8Array(half);
    for (let left = rounds; left > 0; left -= AES_ROUNDS_PER_CALL) {
      const length = Math.min(left, AES_ROUNDS_PER_CALL) * AES_BLOCK;
      const chain = await subtle.encrypt({ name: 'AES-CBC', iv }, cipherKey, zeros.subarray(0, length));
      iv = new Uint8Array(chain, length - AES_BLOCK, AES_BLOCK);
    }
    return Buffer.from(iv);
  }
  return sha256(...(await Promise.all([key.subarray(0, AES_BLOCK), key.subarray(AES_BLOCK)].map(transform))));
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value > 0;
}

function tooSlow(): UserError {
  return new UserError(
    'key-derivation-time',
    'The file asks for so many key-derivation rounds that opening it would take too long.',
    'Lower the rounds or iterations in its settings, and save or export it again.',
  );
}

function invalidSettings(): UserError {
  return new UserError(
    'damaged-file',
    'The file is damaged: its key-derivation settings are not valid.',
    'Export it again, or use a backup.',
  );
}
