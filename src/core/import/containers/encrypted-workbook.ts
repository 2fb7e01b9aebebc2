// The two ways in which Excel and LibreOffice encrypt a workbook: [MS-OFFCRYPTO] 2.3.4.5 (standard) and 2.3.4.10 (agile).
// The officecrypto-tool package would not do: it checks no HMAC, and lets a file ask for any amount of hashing.
import { createDecipheriv, createHmac, hash } from 'node:crypto';
import { SAXParser } from 'sax';
import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import { LIMITS } from '../limits.ts';
import { compoundStreams } from './compound-file.ts';
import { alteredFile, passwordRefusal } from '../refusals.ts';

/** Excel encrypts a workbook that is only protected against changes with this password, and does not ask for it. */
const BUILT_IN_PASSWORD = 'VelvetSweatshop';
const STANDARD_ROUNDS = 50_000;
/** The stream of encrypted data opens with the size of its plaintext. */
const SIZE_BYTES = 8;
const SEGMENT_BYTES = 4096;
const AES_BLOCK_BYTES = 16;
/** Constants that set the agile scheme's keys and IVs apart. */
const BLOCK_KEYS = {
  verifier: 'fea7d2763b4b9e79',
  verifierHash: 'd7aa0f6d3061344e',
  key: '146e0be7abacd0d6',
  hmacKey: '5fb2ad010cb9e1f6',
  hmac: 'a0677f02b22c8433',
};

/** Gives the padded plaintext, or undefined for a wrong password. */
type Decrypt = (info: Buffer, data: Buffer, password: string) => Buffer | undefined;
type Attributes = Record<string, string | undefined>;

/** The xlsx inside a compound file, or undefined if the file holds none, as with an .xls. */
export function decryptWorkbook(
  file: Buffer,
  password: string | undefined,
): { bytes: Buffer; hasPassword: boolean } | undefined {
  if (!file.includes('EncryptedPackage', 0, 'utf16le')) return undefined;
  try {
    const stream = compoundStreams(file);
    const [info, data] = [stream('EncryptionInfo'), stream('EncryptedPackage')];
    if (!data) throw alteredFile('workbook');
    // Rights management leaves this stream out.
    if (!info) throw unsupportedCipher();
    const decrypt = schemeOf(info);
    const opened = password === undefined ? undefined : decrypt(info, data, password);
    const padded = opened ?? decrypt(info, data, BUILT_IN_PASSWORD);
    if (!padded) throw passwordRefusal('workbook', password);
    return { bytes: padded.subarray(0, Number(data.readBigUInt64LE())), hasPassword: opened !== undefined };
  } catch (error) {
    throw error instanceof UserError ? error : alteredFile('workbook');
  }
}

function schemeOf(info: Buffer): Decrypt {
  const minorVersion = info.readUInt16LE(2);
  if (minorVersion === 2) return decryptStandard;
  if (minorVersion === 4) return decryptAgile;
  throw unsupportedCipher();
}

/** This scheme has no integrity check. The checksums of the zip inside stand in for one. */
function decryptStandard(info: Buffer, data: Buffer, password: string): Buffer | undefined {
  const [isAes, keyBytes] = [info.readUInt32LE(4) & 0x20, info.readUInt32LE(28) / 8];
  if (!isAes) throw unsupportedCipher();
  const verifier = info.subarray(12 + info.readUInt32LE(8));
  const stretched = stretch('sha1', verifier.subarray(4, 20), password, STANDARD_ROUNDS);
  const seed = digest('sha1', stretched, uint32(0));
  const halves = [0x36, 0x5c].map((pad) =>
    digest(
      'sha1',
      Buffer.alloc(64).map((_, index) => pad ^ (seed[index] ?? 0)),
    ),
  );
  const key = Buffer.concat(halves).subarray(0, keyBytes);
  const expected = aes(key, null, verifier.subarray(40, 72)).subarray(0, 20);
  if (!digest('sha1', aes(key, null, verifier.subarray(20, 36))).equals(expected)) return undefined;
  return aes(key, null, data.subarray(SIZE_BYTES));
}

function decryptAgile(info: Buffer, data: Buffer, password: string): Buffer | undefined {
  const { keyData, dataIntegrity, encryptedKey } = readDescriptor(info.toString('utf8', 8));
  if (!keyData || !encryptedKey) throw unsupportedCipher();
  const key = unlockKey(encryptedKey, password);
  if (!key) return undefined;

  const algorithm = hashOf(keyData);
  const salt = base64(keyData.saltValue);
  const decrypt = (blockKey: Buffer, bytes: Buffer): Buffer =>
    aes(key, digest(algorithm, salt, blockKey).subarray(0, AES_BLOCK_BYTES), bytes);
  const integrity = (blockKey: string, value: string | undefined): Buffer =>
    decrypt(Buffer.from(blockKey, 'hex'), base64(value)).subarray(0, Number(keyData.hashSize));
  const hmac = createHmac(algorithm, integrity(BLOCK_KEYS.hmacKey, dataIntegrity?.encryptedHmacKey));
  if (!hmac.update(data).digest().equals(integrity(BLOCK_KEYS.hmac, dataIntegrity?.encryptedHmacValue))) {
    throw alteredFile('workbook');
  }

  const plain = Buffer.alloc(data.length);
  for (let start = 0; SIZE_BYTES + start < data.length; start += SEGMENT_BYTES) {
    const segment = data.subarray(SIZE_BYTES + start, SIZE_BYTES + start + SEGMENT_BYTES);
    decrypt(uint32(start / SEGMENT_BYTES), segment).copy(plain, start);
  }
  return plain;
}

/** The key to the data, which is stored under keys made from the password. */
function unlockKey(settings: Attributes, password: string): Buffer | undefined {
  const algorithm = hashOf(settings);
  const [salt, keyBytes] = [base64(settings.saltValue), Number(settings.keyBits) / 8];
  const stretched = stretch(algorithm, salt, password, Number(settings.spinCount));
  const decrypt = (blockKey: string, value: string | undefined): Buffer => {
    const hashed = digest(algorithm, stretched, Buffer.from(blockKey, 'hex'));
    const key = Buffer.concat([hashed, Buffer.alloc(32, 0x36)]).subarray(0, keyBytes);
    return aes(key, salt.subarray(0, AES_BLOCK_BYTES), base64(value));
  };
  const verifier = decrypt(BLOCK_KEYS.verifier, settings.encryptedVerifierHashInput).subarray(0, salt.length);
  const hashed = digest(algorithm, verifier);
  const expected = decrypt(BLOCK_KEYS.verifierHash, settings.encryptedVerifierHashValue);
  if (!hashed.equals(expected.subarray(0, hashed.length))) return undefined;
  return decrypt(BLOCK_KEYS.key, settings.encryptedKeyValue).subarray(0, keyBytes);
}

function readDescriptor(
  xml: string,
): Partial<Record<'keyData' | 'dataIntegrity' | 'encryptedKey', Attributes>> {
  const elements = new Map<string, Attributes>();
  const parser = new SAXParser(true, { strictEntities: true });
  parser.onopentag = ({ name, attributes }) => {
    // The key may also be stored for a certificate, which has no salt.
    if ('saltValue' in attributes || 'encryptedHmacKey' in attributes)
      elements.set(name.replace(/^.*:/, ''), attributes);
  };
  parser.write(xml);
  return Object.fromEntries(elements);
}

function hashOf({ cipherAlgorithm, cipherChaining, hashAlgorithm = '' }: Attributes): string {
  const isKnown =
    cipherAlgorithm === 'AES' &&
    cipherChaining === 'ChainingModeCBC' &&
    /^SHA-?(?:1|256|384|512)$/.test(hashAlgorithm);
  if (!isKnown) throw unsupportedCipher();
  return hashAlgorithm.replace('-', '').toLowerCase();
}

function stretch(algorithm: string, salt: Buffer, password: string, rounds: number): Buffer {
  if (rounds > LIMITS.workbookHashRounds) {
    throw new UserError(
      'key-derivation-time',
      `The workbook asks for more than the limit of ${formatCount(LIMITS.workbookHashRounds)} rounds of password hashing.`,
      'Open it in Excel or LibreOffice, and save it again with a password.',
    );
  }
  let hashed = digest(algorithm, salt, Buffer.from(password, 'utf16le'));
  for (let round = 0; round < rounds; round++) hashed = digest(algorithm, uint32(round), hashed);
  return hashed;
}

/** CBC, or ECB when there is no IV. Writers differ in what they leave after the last whole block. */
function aes(key: Buffer, iv: Buffer | null, bytes: Buffer): Buffer {
  return createDecipheriv(`aes-${key.length * 8}-${iv ? 'cbc' : 'ecb'}`, key, iv)
    .setAutoPadding(false)
    .update(bytes);
}

function digest(algorithm: string, ...parts: Uint8Array[]): Buffer {
  return hash(algorithm, Buffer.concat(parts), 'buffer');
}

function uint32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function base64(text = ''): Buffer {
  return Buffer.from(text, 'base64');
}

function unsupportedCipher(): UserError {
  return new UserError(
    'encrypted-workbook',
    'The workbook is encrypted in a way that cannot be opened here, such as by a sensitivity label or a certificate.',
    'Open it in Excel, and save a copy that is protected by a password instead.',
  );
}
