// age's passphrase recipient (https://c2sp.org/age), on Node's scrypt. The library's own leaves its 128 MB to the
// garbage collector while the file streams, which takes a large backup past 300 MB. Node's frees them at once.
import { randomBytes, scryptSync } from 'node:crypto';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { Stanza, type Recipient } from 'age-encryption';

/** scrypt takes 128 MB at this setting, which is OWASP's advice. The age program's own, 18, takes 256 MB. */
const WORK_FACTOR = 17;
const LABEL = Buffer.from('age-encryption.org/v1/scrypt');

export function passphraseRecipient(passphrase: string): Recipient {
  return {
    wrapFileKey(fileKey) {
      const salt = randomBytes(16);
      const cost = { N: 2 ** WORK_FACTOR, r: 8, p: 1, maxmem: 2 ** (WORK_FACTOR + 11) };
      const key = scryptSync(passphrase, Buffer.concat([LABEL, salt]), 32, cost);
      const args = ['scrypt', salt.toString('base64').replaceAll('=', ''), String(WORK_FACTOR)];
      return [new Stanza(args, chacha20poly1305(key, new Uint8Array(12)).encrypt(fileKey))];
    },
  };
}
