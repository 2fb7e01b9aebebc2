import { UserError } from '../../../../shared/errors.ts';
import { aesKdfKey, argon2Key, sha256 } from '../key-derivation.ts';
import { unsupportedCipher } from '../../refusals.ts';
import { damagedDatabase } from './byte-reader.ts';

export interface KdbxHeader {
  version: 3 | 4;
  /** The header as the file has it, for its hash and HMAC. */
  bytes: Buffer;
  cipher: 'aes' | 'chacha20' | 'twofish';
  compressed: boolean;
  masterSeed: Buffer;
  iv: Buffer;
  transformKey(compositeKey: Buffer): Promise<Buffer>;
  /** Version 4 keeps the inner stream's settings inside the ciphertext, and has no start bytes. */
  version3?: { startBytes: Buffer; streamId: number; streamKey: Buffer };
}

const FIELD = {
  end: 0,
  cipher: 2,
  compression: 3,
  masterSeed: 4,
  transformSeed: 5,
  transformRounds: 6,
  iv: 7,
  streamKey: 8,
  startBytes: 9,
  streamId: 10,
  kdfParameters: 11,
} as const;

const CIPHERS = new Map<string, KdbxHeader['cipher']>([
  ['31c1f2e6bf714350be5805216afc5aff', 'aes'],
  ['d6038a2b8b6f4cb5a524339a31dbb59a', 'chacha20'],
  ['ad68f29f576f4bb9a36ad47af965346c', 'twofish'],
]);
const AES_KDFS = ['c9d9f39a628a4460bf740d08c18a4fea', '7c02bb8279a74ac0927d114a00648238'];
const ARGON2_KDFS = new Map<string, 'argon2d' | 'argon2id'>([
  ['ef636ddf8c29444b91f7a9a403e30a0c', 'argon2d'],
  ['9e298b1956db4773b23dfc3ec6f0a1e6', 'argon2id'],
]);
const ARGON2_VERSION = 0x13;
const CHANGE_SETTINGS =
  'In the database settings, choose AES, ChaCha20 or Twofish with Argon2, and save a copy to audit.';

/** `start` is the start of the file, long enough to hold the header. */
export function parseHeader(start: Buffer): KdbxHeader {
  try {
    return parse(start);
  } catch (error) {
    // Buffer's own reads throw when they pass the end.
    throw error instanceof UserError ? error : damagedDatabase();
  }
}

function parse(start: Buffer): KdbxHeader {
  const major = start.readUInt16LE(10);
  if (major < 2 || major > 4) {
    throw new UserError(
      'unsupported-version',
      'The KeePass database is in a version that cannot be opened here.',
      'Save a copy as KDBX 4 or 3.1, or export it as XML.',
    );
  }
  const version = major === 4 ? 4 : 3;
  const lengthBytes = version === 4 ? 4 : 2;
  const fields = new Map<number, Buffer>();
  let position = 12;
  while (!fields.has(FIELD.end)) {
    const from = position + 1 + lengthBytes;
    const to = from + start.readUIntLE(position + 1, lengthBytes);
    fields.set(start.readUInt8(position), start.subarray(from, to));
    position = to;
  }
  const bytes = start.subarray(0, position);
  if (version === 4 && !sha256(bytes).equals(start.subarray(position, position + 32)))
    throw damagedDatabase();

  const cipher = cipherOf(required(fields, FIELD.cipher, 16).toString('hex'));
  const common = {
    bytes,
    cipher,
    compressed: required(fields, FIELD.compression).readUInt32LE() !== 0,
    masterSeed: required(fields, FIELD.masterSeed, 32),
    iv: required(fields, FIELD.iv, cipher === 'chacha20' ? 12 : 16),
  };
  if (version === 4) {
    return {
      ...common,
      version,
      transformKey: keyDerivation(dictionary(required(fields, FIELD.kdfParameters))),
    };
  }
  const seed = required(fields, FIELD.transformSeed);
  const rounds = integer(required(fields, FIELD.transformRounds));
  return {
    ...common,
    version,
    transformKey: (key) => aesKdfKey(key, seed, rounds),
    version3: {
      startBytes: required(fields, FIELD.startBytes, 32),
      streamId: integer(required(fields, FIELD.streamId)),
      streamKey: required(fields, FIELD.streamKey),
    },
  };
}

function cipherOf(uuid: string): KdbxHeader['cipher'] {
  const cipher = CIPHERS.get(uuid);
  if (cipher) return cipher;
  throw unsupportedCipher(
    "The KeePass database is encrypted with a plug-in's cipher, which cannot be opened here.",
    CHANGE_SETTINGS,
  );
}

function keyDerivation(parameters: Map<string, Buffer>): KdbxHeader['transformKey'] {
  const uuid = required(parameters, '$UUID').toString('hex');
  const number = (name: string): number => integer(required(parameters, name));
  if (AES_KDFS.includes(uuid)) {
    const [seed, rounds] = [required(parameters, 'S'), number('R')];
    return (key) => aesKdfKey(key, seed, rounds);
  }
  const variant = ARGON2_KDFS.get(uuid);
  if (
    !variant ||
    number('V') !== ARGON2_VERSION ||
    parameters.get('K')?.length ||
    parameters.get('A')?.length
  ) {
    throw unsupportedCipher(
      'The KeePass database derives its key in a way that cannot be opened here.',
      CHANGE_SETTINGS,
    );
  }
  const settings = {
    variant,
    salt: required(parameters, 'S'),
    memoryBytes: number('M'),
    iterations: number('I'),
    parallelism: number('P'),
  };
  return (key) => argon2Key(key, settings);
}

/** KeePass's variant dictionary: a version, then a type, a name and a value each, until type 0. */
function dictionary(bytes: Buffer): Map<string, Buffer> {
  const values = new Map<string, Buffer>();
  for (let position = 2; bytes.readUInt8(position) !== 0;) {
    const nameEnd = position + 5 + bytes.readUInt32LE(position + 1);
    const valueEnd = nameEnd + 4 + bytes.readUInt32LE(nameEnd);
    values.set(bytes.toString('utf8', position + 5, nameEnd), bytes.subarray(nameEnd + 4, valueEnd));
    position = valueEnd;
  }
  return values;
}

function required<Key>(fields: Map<Key, Buffer>, key: Key, length?: number): Buffer {
  const value = fields.get(key);
  if (!value || value.length !== (length ?? value.length)) throw damagedDatabase();
  return value;
}

function integer(bytes: Buffer): number {
  return bytes.length === 8 ? Number(bytes.readBigUInt64LE()) : bytes.readUInt32LE();
}
