import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { systemCode, UserError } from '../../../shared/errors.ts';
import { isArmouredPgp } from '../sniff.ts';
import type { SourceFile } from '../source-file.ts';
import { detectEncoding, textChunks } from '../text/decode.ts';
import { alteredFile, passwordRefusal } from './refusals.ts';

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
/** An app that is started from the Finder does not get the shell's PATH. */
const MAC_FOLDERS = ':/opt/homebrew/bin:/usr/local/bin:/usr/local/MacGPG2/bin';
/** libgpg-error's codes for a bad passphrase, a bad PIN, a cancelled prompt and no passphrase. */
const LOCKED_KEY_CODES = new Set([11, 87, 99, 177]);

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
  const gpg = spawn('gpg', [...GPG_OPTIONS, ...unlocking, '--decrypt'], {
    env: gpgEnvironment(),
    windowsHide: true,
  });
  await once(gpg, 'spawn').catch((error: unknown) => {
    throw gpgMissing(error);
  });
  try {
    const log = text(gpg.stderr);
    if (password !== undefined) gpg.stdin.write(`${password}\n`);
    // gpg stops reading when it cannot decrypt, and its status lines say why.
    pipeline(message, gpg.stdin).catch(() => {});
    yield* gpg.stdout as AsyncIterable<Buffer>;
    const refusal = refusalFor(await log, password);
    if (refusal) throw refusal;
  } finally {
    gpg.kill();
  }
}

/** gpg may start an agent that outlives us, and must not hand it our credentials. */
function gpgEnvironment(): NodeJS.ProcessEnv {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith('EXPOSURE_AUDIT_')),
  );
  return process.platform === 'darwin' ? { ...env, PATH: `${env.PATH ?? ''}${MAC_FOLDERS}` } : env;
}

/**
 * Goes by the status lines, which doc/DETAILS in GnuPG defines. The exit status will not do: it is 0 for a message
 * that was never encrypted, and 2 when one of several keys that were tried failed.
 */
function refusalFor(log: string, password: string | undefined): UserError | undefined {
  const count = (status: string): number =>
    log.match(new RegExp(String.raw`^\[GNUPG:\] (?:${status})\b`, 'gm'))?.length ?? 0;
  const isDamaged = count('BADMDC|NODATA|BADARMOR|UNEXPECTED|ERROR proc_pkt') > 0;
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
  // Damaged data can look like a further packet with no check, so every packet must lack one.
  const unchecked = count(String.raw`DECRYPTION_INFO 0 \d+(?: 0)?\r?$`);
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
  if (hadKey) return alteredFile('PGP file');
  if (count('NEED_PASSPHRASE_SYM') > 0) return passwordRefusal('PGP file', password);

  const keyErrors = log.matchAll(/^\[GNUPG:\] ERROR pkdecrypt_failed (\d+)/gm);
  if (keyErrors.some(([, code]) => LOCKED_KEY_CODES.has(Number(code) & 0xffff))) return lockedKey(password);
  const keys = Array.from(log.matchAll(/^\[GNUPG:\] NO_SECKEY ([\dA-F]{16})/gm), ([, id]) => id);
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

function unverifiable(message: string): UserError {
  return new UserError('pgp-file', message, 'Ask for it again, encrypted with a current PGP program.');
}

function gpgMissing(error: unknown): UserError {
  return new UserError(
    'gpg-missing',
    `The file is encrypted with PGP, and gpg, which opens it, ${systemCode(error) === 'ENOENT' ? 'was not found' : 'could not be started'}.`,
    'Install GnuPG (Gpg4win on Windows), make sure that gpg is on the PATH, and try again.',
  );
}
