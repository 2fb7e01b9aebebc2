import { createHmac } from 'node:crypto';
import type { ItemKind } from '../../shared/verdicts.ts';

const FINGERPRINT_DIGITS = 32;

/** The kind keeps a password apart from a card with the same digits. */
export function fingerprintText(kind: ItemKind, secret: string): string {
  return `${kind}:${secret}`;
}

/** The first 16 bytes of HMAC-SHA-256, as hex. */
export function fingerprinter(key: Uint8Array): (text: string) => string {
  return (text) => createHmac('sha256', key).update(text).digest('hex').slice(0, FINGERPRINT_DIGITS);
}
