import { createDecipheriv, createHmac } from 'node:crypto';
import { UserError } from '../../../../shared/errors.ts';
import { argon2Key, pbkdf2Key, sha256 } from '../key-derivation.ts';
import { passwordRefusal, unsupportedCipher } from '../../refusals.ts';
import { at, flag, text } from './values.ts';

const VALIDATION = 'encKeyValidation_DO_NOT_EDIT';
const EXPORT_AGAIN = 'Export again from Bitwarden as encrypted JSON, and choose the password-protected type.';
const FILE_PASSWORD =
  'Give the file password that was chosen for the export, which need not be the master password.';
/** A large export is decoded and decrypted in pieces, since each whole copy of it would add to the memory. */
const PIECE_BYTES = 64 * 1024;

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
  const validation = parseSealed(at(document, VALIDATION));
  const data = parseSealed(at(document, 'data'));
  if (!password) throw passwordRefusal('Bitwarden export', password, FILE_PASSWORD);

  const key = await deriveKey(document, Buffer.from(password));
  // HKDF's expand step alone: Bitwarden leaves out the extract step.
  const expand = (purpose: string): Buffer => createHmac('sha256', key).update(`${purpose}\x01`).digest();
  const isAuthentic = ({ iv, ciphertext, mac }: Sealed): boolean =>
    createHmac('sha256', expand('mac')).update(iv).update(ciphertext).digest().equals(mac);

  if (!isAuthentic(data))
    throw isAuthentic(validation) ? damaged() : passwordRefusal('Bitwarden export', password, FILE_PASSWORD);
  return decryptInPlace(data, expand('enc'));
}

function decryptInPlace({ iv, ciphertext }: Sealed, key: Buffer): Buffer {
  try {
    const decipher = createDecipheriv('aes-256-cbc', key, iv);
    let length = 0;
    for (let start = 0; start < ciphertext.length; start += PIECE_BYTES) {
      length += decipher.update(ciphertext.subarray(start, start + PIECE_BYTES)).copy(ciphertext, length);
    }
    length += decipher.final().copy(ciphertext, length);
    return ciphertext.subarray(0, length);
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

/** The form is `2.iv|ciphertext|mac`, each part in base64. */
function parseSealed(value: unknown): Sealed {
  const bytes = Buffer.isBuffer(value) ? value : Buffer.from(text(value));
  const scheme = /^(\d+)\./.exec(bytes.toString('latin1', 0, 8))?.[1];
  if (scheme !== '2') throw scheme ? unknownScheme() : damaged();
  const [first, last] = [bytes.indexOf('|'), bytes.lastIndexOf('|')];
  if (first === last) throw damaged();
  return {
    iv: fromBase64(bytes.subarray(2, first)),
    ciphertext: fromBase64(bytes.subarray(first + 1, last)),
    mac: fromBase64(bytes.subarray(last + 1)),
  };
}

function fromBase64(digits: Buffer): Buffer {
  const bytes = Buffer.alloc(Math.ceil((digits.length * 3) / 4));
  let length = 0;
  for (let start = 0; start < digits.length; start += PIECE_BYTES) {
    length += bytes.write(digits.toString('latin1', start, start + PIECE_BYTES), length, 'base64');
  }
  return bytes.subarray(0, length);
}

function unknownScheme(): UserError {
  return unsupportedCipher(
    'This Bitwarden export uses a kind of encryption that cannot be opened here.',
    'Export again as plain JSON, and delete that file after the audit.',
  );
}

function damaged(): UserError {
  return new UserError(
    'damaged-file',
    'The encrypted data in this Bitwarden export is damaged.',
    EXPORT_AGAIN,
  );
}
