import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  hkdfSync,
  randomBytes,
  type KeyObject,
} from 'node:crypto';
import type { ItemKind } from '../../shared/verdicts.ts';
import type { DataKey } from '../engine-inputs.ts';
import { fingerprinter, fingerprintText } from './fingerprint.ts';

export const KEY_FORM = /^[\da-f]{64}$/i;
const NONCE_BYTES = 12;
/** A call for random bytes costs a third of a seal, however few it asks for. */
const NONCES_PER_CALL = 256;
const TAG_BYTES = 16;
/** PKCS #8 wrapping for a raw Ed25519 seed (RFC 8410). */
const ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** All that derives from the data key, a separate key for each use. */
export interface Keys {
  id: string;
  lasting: boolean;
  /** For a thread, which derives the keys again. */
  dataKey: DataKey;
  fingerprint: (kind: ItemKind, secret: string) => Buffer;
  /** For a thread that makes fingerprints. */
  fingerprintKey: Uint8Array;
  fileFingerprint(digest: Buffer): string;
  /** `place` ties the ciphertext to where it is stored, so that it cannot be moved to another item. */
  seal(plain: Buffer, place: string): Buffer;
  /** Undefined when it was sealed under another key, or altered. */
  unseal(sealed: Buffer, place: string): Buffer | undefined;
}

function derive(dataKey: Pick<DataKey, 'hex'>, use: string): Buffer {
  return Buffer.from(hkdfSync('sha256', Buffer.from(dataKey.hex, 'hex'), '', `exposure-audit ${use} 1`, 32));
}

/** Names a key, and tells nothing of it. */
export function keyId(hex: string): string {
  return derive({ hex }, 'id').toString('hex', 0, 8);
}

/** The raw SQLCipher key of a workspace with this data key. */
export function databaseKeyOf(hex: string): string {
  return derive({ hex }, 'database').toString('hex');
}

export function newKey(): string {
  return randomBytes(32).toString('hex');
}

function* randomNonces(): Generator<Buffer, never> {
  for (;;) {
    const bytes = randomBytes(NONCE_BYTES * NONCES_PER_CALL);
    for (let at = 0; at < bytes.length; at += NONCE_BYTES) yield bytes.subarray(at, at + NONCE_BYTES);
  }
}

export function deriveKeys(dataKey: DataKey): Keys {
  const fingerprintKey = derive(dataKey, 'fingerprint');
  const keyed = fingerprinter(fingerprintKey);
  const sealing = createSecretKey(derive(dataKey, 'seal'));
  const nonces = randomNonces();
  return {
    id: keyId(dataKey.hex),
    lasting: dataKey.lasting,
    dataKey,
    fingerprint: (kind, secret) => Buffer.from(keyed(fingerprintText(kind, secret)), 'hex'),
    fingerprintKey,
    fileFingerprint: (digest) => keyed(`file:${digest.toString('hex')}`),
    seal(plain, place) {
      const nonce = nonces.next().value;
      const cipher = createCipheriv('aes-256-gcm', sealing, nonce).setAAD(Buffer.from(place));
      return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
    },
    unseal(sealed, place) {
      try {
        const decipher = createDecipheriv('aes-256-gcm', sealing, sealed.subarray(0, NONCE_BYTES), {
          authTagLength: TAG_BYTES,
        });
        decipher.setAAD(Buffer.from(place)).setAuthTag(sealed.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
      } catch {
        return undefined;
      }
    },
  };
}

/** The Ed25519 key that signs evidence packs. */
export function signingKey(dataKey: DataKey): KeyObject {
  return createPrivateKey({
    key: Buffer.concat([ED25519_PREFIX, derive(dataKey, 'sign')]),
    format: 'der',
    type: 'pkcs8',
  });
}

/** The SHA-256 of the public key in DER, as hex, which `openssl` can work out too. Takes either half of the pair. */
export function keyFingerprint(key: KeyObject): string {
  const publicKey = key.type === 'public' ? key : createPublicKey(key);
  return createHash('sha256')
    .update(publicKey.export({ format: 'der', type: 'spki' }))
    .digest('hex');
}
