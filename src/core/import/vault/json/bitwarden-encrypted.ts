import { createDecipheriv, createHmac } from 'node:crypto';
import { UserError } from '../../../../shared/errors.ts';
import { argon2Key, pbkdf2Key, sha256 } from '../key-derivation.ts';
import { passwordNeeded, unsupportedCipher } from '../refusals.ts';
import { at, flag, text } from './values.ts';

const VALIDATION = 'encKeyValidation_DO_NOT_EDIT';
const EXPORT_AGAIN = 'Export again from Bitwarden as encrypted JSON, and choose the password-protected type.';

interface Sealed {
  iv: Buffer;
  ciphertext: Buffer;
  mac: Buffer;
}

export function isEncryptedBitwarden(document: unknown): boolean {
  return (
    text(document, VALIDATION) !== '' ||
    (flag(document, 'encrypted') &&
      (flag(document, 'passwordProtected') || at(document, 'items') !== undefined))
  );
}

/** The plain JSON export inside a password-protected one. */
export async function decryptBitwarden(document: unknown, password: string | undefined): Promise<Buffer> {
  if (!flag(document, 'passwordProtected') && text(document, 'salt') === '') {
    throw new UserError(
      'account-restricted',
      'This Bitwarden export is account-restricted: only that account can open it, and no password will.',
      EXPORT_AGAIN,
    );
  }
  const validation = parseSealed(text(document, VALIDATION));
  const data = parseSealed(text(document, 'data'));
  if (password === undefined) {
    throw passwordNeeded('Bitwarden export', 'Give the file password that was chosen for the export.');
  }
  if (password === '') throw wrongPassword();

  const key = await deriveKey(document, Buffer.from(password));
  // HKDF's expand step alone: Bitwarden leaves out the extract step.
  const expand = (purpose: string): Buffer => createHmac('sha256', key).update(`${purpose}\x01`).digest();
  const isAuthentic = ({ iv, ciphertext, mac }: Sealed): boolean =>
    createHmac('sha256', expand('mac')).update(iv).update(ciphertext).digest().equals(mac);

  if (!isAuthentic(data)) throw isAuthentic(validation) ? damaged() : wrongPassword();
  try {
    const decipher = createDecipheriv('aes-256-cbc', expand('enc'), data.iv);
    return Buffer.concat([decipher.update(data.ciphertext), decipher.final()]);
  } catch {
    throw damaged();
  }
}

function deriveKey(document: unknown, password: Buffer): Promise<Buffer> {
  // The salt looks like base64, but is used as text.
  const salt = Buffer.from(text(document, 'salt'));
  const iterations = Number(text(document, 'kdfIterations'));
  const kind = Number(text(document, 'kdfType'));
  if (kind === 0) return pbkdf2Key(password, salt, iterations);
  if (kind !== 1) throw unknownScheme();
  return argon2Key(password, {
    variant: 'argon2id',
    salt: sha256(salt),
    memoryBytes: Number(text(document, 'kdfMemory')) * 2 ** 20,
    iterations,
    parallelism: Number(text(document, 'kdfParallelism')),
  });
}

function parseSealed(value: string): Sealed {
  if (!value.startsWith('2.')) throw /^\d+\./.test(value) ? unknownScheme() : damaged();
  const [iv, ciphertext, mac] = value
    .slice(2)
    .split('|', 3)
    .map((part) => Buffer.from(part, 'base64'));
  if (!iv || !ciphertext || !mac) throw damaged();
  return { iv, ciphertext, mac };
}

function unknownScheme(): UserError {
  return unsupportedCipher(
    'This Bitwarden export uses a kind of encryption that cannot be opened here.',
    'Export again as plain JSON, and delete that file after the audit.',
  );
}

function wrongPassword(): UserError {
  return new UserError(
    'wrong-password',
    'That password does not open this Bitwarden export.',
    'Give the file password that was chosen for the export, which need not be the master password.',
  );
}

function damaged(): UserError {
  return new UserError(
    'damaged-file',
    'The encrypted data in this Bitwarden export is damaged.',
    EXPORT_AGAIN,
  );
}
