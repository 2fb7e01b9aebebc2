import { UserError } from '../../shared/errors.ts';
import type { Keys } from '../secrets/keys.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { SealedLookup } from '../store/pending.ts';
import type { AddressLookup, PasswordLookup } from './intake.ts';

// An address is sealed as its SHA-256. A password is one byte, 1 when it is on the built-in list,
// then the SHA-256 and SHA-1 of each reading. Cards are never sealed.
const SHA256_BYTES = 32;
const READING_BYTES = SHA256_BYTES + 20;

type Sealable = PasswordLookup | AddressLookup;

export function sealLookup(keys: Keys, auditId: string, item: number, lookup: Sealable): Buffer {
  const hex =
    lookup.kind === 'email'
      ? lookup.hash
      : `0${Number(lookup.common)}${lookup.readings.map(({ sha256, sha1 }) => sha256 + sha1).join('')}`;
  return keys.seal(Buffer.from(hex, 'hex'), `${auditId}:${item}`);
}

export function unsealLookup(keys: Keys, auditId: string, { number, kind, sealed }: SealedLookup): Sealable {
  const plain = keys.unseal(sealed, `${auditId}:${number}`);
  if (!plain) {
    throw new UserError(
      'seal-broken',
      "The audit's sealed look-ups are damaged.",
      'Nothing was changed. Audit the file again.',
    );
  }
  if (kind === 'email') return { kind, hash: plain.toString('hex') };
  const readings = [];
  for (let start = 1; start < plain.length; start += READING_BYTES) {
    readings.push({
      sha256: plain.toString('hex', start, start + SHA256_BYTES),
      sha1: plain.toString('hex', start + SHA256_BYTES, start + READING_BYTES),
    });
  }
  return { kind: 'password', readings, common: plain[0] === 1 };
}

export function requireSameKey(audit: StoredAudit, keys: Keys): void {
  if (audit.keyId === keys.id) return;
  throw new UserError(
    'data-key-changed',
    keys.lasting
      ? 'This audit was made under another data key.'
      : "This audit's data key is out of reach: the keychain is locked or missing, and EXPOSURE_AUDIT_DATA_KEY is not set.",
    'Restore that key and try again, or audit the file afresh. Nothing was changed, and its results and reports still open.',
  );
}
