import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../../shared/errors.ts';
import { findProgram, programEnvironment } from '../programs/find-program.ts';
import { isArmouredPgp } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { detectEncoding, textChunks } from '../text/decode.ts';
import { alteredFile, passwordRefusal, pipeItIn } from '../refusals.ts';

/** Whatever gpg.conf says, gpg writes no file, uses no network and remembers no file's password. */
const GPG_OPTIONS = [
  '--batch',
  '--no-tty',
  '--no-verbose',
  '--status-fd=2',
  '--output=-',
  '--no-use-embedded-filename',
  '--no-random-seed-file',
  '--no-symkey-cache',
  '--disable-dirmngr',
  // The sender's key need not be in the keyring. The encryption has an integrity check of its own.
  '--skip-verify',
];
/** libgpg-error's codes for a bad passphrase, a bad PIN, a cancelled prompt and no passphrase. */
const LOCKED_KEY_CODES = new Set([11, 87, 99, 177]);
/** gpg has no status line for the parts of RFC 9580 that it lacks, and does not translate these two messages. */
const NEWER_FORMAT = /^gpg: (?:packet\([13]\) with unknown version 6|unknown S2K mode 4)\r?$/m;
/** What stands for the ID of a recipient that the sender hid. */
const HIDDEN_KEY = '0'.repeat(16);

/**
 * Decrypts with the user's own gpg, so that private keys stay with its agent. gpg gives out plaintext before it has
 * checked it: nothing that this yields may be used until it has ended without an error.
 */
export async function* decryptPgp(file: SourceFile, password: string | undefined): AsyncGenerator<Buffer> {
  // An armoured message is text, which may have been saved again in an encoding that gpg does not read.
  const message = (await isArmouredPgp(file))
    ? textChunks(file, await detectEncoding({ ...file, encoding: undefined }))
    : file.chunks();
  // We ask for a password ourselves, so gpg opens no prompt of its own.
  const unlocking =
    password === undefined ? ['--pinentry-mode=cancel'] : ['--pinentry-mode=loopback', '--passphrase-fd=0'];
  const path = await findProgram('gpg');
  if (!path) throw gpgMissing('was not found');
  const gpg = spawn(path, [...GPG_OPTIONS, ...unlocking, '--decrypt'], {
    env: programEnvironment(),
    windowsHide: true,
  });
  await once(gpg, 'spawn').catch(() => {
    throw gpgMissing('could not be started');
  });
  try {
    const log = text(gpg.stderr);
    const exitStatus = new Promise((resolve) => gpg.once('exit', resolve));
    if (password !== undefined) gpg.stdin.write(`${password}\n`);
    // gpg stops reading when it cannot decrypt, and its status lines say why.
    pipeline(message, gpg.stdin).catch(() => {});
    yield* gpg.stdout as AsyncIterable<Buffer>;
    const refusal = refusalFor(await log, (await exitStatus) === 0, password);
    if (refusal) throw refusal;
  } finally {
    gpg.kill();
  }
}

/**
 * Goes by the status lines, which doc/DETAILS in GnuPG defines. The exit status alone will not do: it is 0 for a message
 * that was never encrypted, and 2 when one of several keys that were tried failed.
 */
function refusalFor(log: string, hasSucceeded: boolean, password: string | undefined): UserError | undefined {
  const count = (status: string): number =>
    log.match(new RegExp(String.raw`^\[GNUPG:\] (?:${status})\b`, 'gm'))?.length ?? 0;
  // gpg 2.2.40 reports OCB encryption as having no integrity check, and as sound even when its check fails.
  const unchecked = count(String.raw`DECRYPTION_INFO 0 \d+(?: 0\b.*)?\r?$`);
  const failedUnderOcb = unchecked > 0 && count('DECRYPTION_OKAY') > 0 && !hasSucceeded;
  const isDamaged = failedUnderOcb || count('BADMDC|NODATA|BADARMOR|UNEXPECTED|ERROR proc_pkt') > 0;
  const isWhole = ['BEGIN_DECRYPTION', 'PLAINTEXT', 'GOODMDC', 'DECRYPTION_OKAY'].every(
    (status) => count(status) === 1,
  );
  if (isWhole && !isDamaged && count('DECRYPTION_FAILED') === 0) return undefined;

  if (count('[A-Z_]+') === 0) {
    return new UserError(
      'gpg-failed',
      'gpg stopped without reading the file.',
      'Check that "gpg --version" gives 2.2.7 or later, and that "gpg --list-secret-keys" works.',
    );
  }
  // A message for several recipients may have one in the newer format, and another that gpg can use.
  const hasKnownRecipient = count('ENC_TO') > 0;
  if (NEWER_FORMAT.test(log) && count('PLAINTEXT') === 0 && !hasKnownRecipient) return newerFormat();
  if (failedUnderOcb) {
    // A wrong password fails that check too, before there is any plaintext.
    return count('NEED_PASSPHRASE_SYM') > 0 && count('PLAINTEXT') === 0
      ? wrongPasswordOr(
          'That password does not open this PGP file, or the file is damaged.',
          'ask for a fresh copy',
        )
      : alteredFile('PGP file');
  }
  // Damaged data can look like a further packet with no check, so every packet must lack one.
  if (unchecked > 0 && unchecked === count('DECRYPTION_INFO') && count('PLAINTEXT') > 0) {
    return unverifiable(
      'The PGP file was encrypted without an integrity check, so a change to it would not show.',
    );
  }
  if (count('PLAINTEXT') > 0 && count('BEGIN_DECRYPTION') === 0) {
    return unverifiable('The PGP file is signed or packed, but not encrypted.');
  }
  // Once gpg has the key to the data, any failure is the data's.
  const hadKey = count('DECRYPTION_INFO') > 0 && count('ERROR symkey_decrypt') === 0;
  if (hadKey || count('BEGIN_DECRYPTION') === 0) return alteredFile('PGP file');
  if (count('NEED_PASSPHRASE_SYM') > 0) return passwordRefusal('PGP file', password);

  const keyErrors = log.matchAll(/^\[GNUPG:\] ERROR pkdecrypt_failed (\d+)/gm);
  if (keyErrors.some(([, code]) => LOCKED_KEY_CODES.has(Number(code) & 0xffff))) return lockedKey(password);
  const keys = Array.from(log.matchAll(/^\[GNUPG:\] NO_SECKEY ([\dA-F]{16})/gm), ([, id]) => id);
  // gpg 2.2 tries every private key on a hidden recipient, and does not say if one of them was locked.
  if (keys.includes(HIDDEN_KEY) && count('KEY_CONSIDERED') > 0) {
    const message = 'This PGP file hides the key that it is encrypted to, and gpg could use none of yours.';
    return password === undefined
      ? new UserError(
          'password-needed',
          message,
          'If your key has a password, give it. Otherwise import the right private key with "gpg --import".',
        )
      : wrongPasswordOr(message, 'import the right private key with "gpg --import"');
  }
  const hasKey = keys.length < count('ENC_TO');
  if (keys.length === 0 || hasKey) return alteredFile('PGP file');
  return new UserError(
    'pgp-key-missing',
    `The PGP file is encrypted to a key that gpg does not have here (ID ${keys.slice(0, 5).join(', ')}).`,
    'Import the private key with "gpg --import", or run the audit as the user who holds it.',
  );
}

function lockedKey(password: string | undefined): UserError {
  return password === undefined
    ? new UserError(
        'password-needed',
        'This PGP file is encrypted to a private key that has a password.',
        "Give the key's password.",
      )
    : passwordRefusal("PGP file's private key", password);
}

function wrongPasswordOr(message: string, otherRemedy: string): UserError {
  return new UserError('wrong-password', message, `Check the password. If it is right, ${otherRemedy}.`);
}

function newerFormat(): UserError {
  return new UserError(
    'unsupported-cipher',
    'This PGP file uses version 6 of OpenPGP or Argon2 (RFC 9580), which gpg cannot open.',
    `Ask for it again, encrypted for GnuPG, or decrypt it with a program that has RFC 9580. ${pipeItIn('sq decrypt FILE')}`,
  );
}

function unverifiable(message: string): UserError {
  return new UserError('pgp-file', message, 'Ask for it again, encrypted with a current PGP program.');
}

function gpgMissing(cause: string): UserError {
  return new UserError(
    'gpg-missing',
    `The file is encrypted with PGP, and gpg, which opens it, ${cause}.`,
    'Install GnuPG (Gpg4win on Windows), make sure that gpg is on the PATH, and try again.',
  );
}
