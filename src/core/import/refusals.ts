// The refusals that several readers share.
import { UserError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { LIMITS, MEGABYTE } from './limits.ts';

const SPLIT_REMEDY = 'Export one folder, collection or vault at a time, and audit each file.';

function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

export function tooLarge(): UserError {
  return new UserError(
    'too-large',
    `The export holds more data than the limit of ${megabytes(LIMITS.vaultBytes)}.`,
    SPLIT_REMEDY,
  );
}

export function tooManyEntries(): UserError {
  return new UserError(
    'too-many-entries',
    `The export has more entries than the limit of ${formatCount(LIMITS.vaultEntries)}.`,
    SPLIT_REMEDY,
  );
}

/** `place` is a position, such as "on line 3". */
export function fieldTooLong(place: string): UserError {
  return new UserError(
    'field-too-long',
    `A field ${place} is longer than the limit of ${megabytes(LIMITS.fieldBytes)}.`,
    'Shorten it, or move it to an attachment, and export again.',
  );
}

export function nestedTooDeeply(): UserError {
  return new UserError(
    'too-deep',
    `The file is nested more deeply than the limit of ${LIMITS.nesting} levels.`,
    'Check that it is an export, or export it again.',
  );
}

/** `kind` is "JSON" or "XML". */
export function unknownFormat(kind: string): UserError {
  return new UserError(
    `unknown-${kind.toLowerCase()}`,
    `The file is ${kind}, but not an export of a password manager that is known here.`,
    'Export as CSV instead: any table with a password column can be read.',
  );
}

export function unsupportedCipher(message: string, remedy: string): UserError {
  return new UserError('unsupported-cipher', message, remedy);
}

/** Another program can unpack a file without the disk seeing what it holds. */
export function pipeItIn(command: string): string {
  return `Pipe the file inside it to the command line, which keeps it off the disk: "${command} | exposure-audit cards -", or likewise for a vault or addresses.`;
}

export function damagedArchive(): UserError {
  return new UserError(
    'damaged-archive',
    'The archive is damaged or incomplete.',
    'Export or copy it again, and let that finish first.',
  );
}

export function tooLargeInside(maxBytes: number): UserError {
  return new UserError(
    'too-large',
    `Once opened, the file holds more data than the limit of ${megabytes(maxBytes)}.`,
    'Export it in several parts.',
  );
}

/** For a password that is missing or wrong. `what` is a noun, such as "workbook". */
export function passwordRefusal(what: string, password: string | undefined, remedy?: string): UserError {
  return password === undefined
    ? new UserError('password-needed', `This ${what} is encrypted.`, remedy ?? 'Give its password.')
    : new UserError(
        'wrong-password',
        `That password does not open this ${what}.`,
        remedy ?? 'Check it, letter case included, and try again.',
      );
}

export function alteredFile(what: string): UserError {
  return new UserError(
    'altered-file',
    `This ${what} fails its integrity check: it was altered, damaged or cut short after it was encrypted.`,
    'Nothing in it was used. Get a fresh copy from whoever made it.',
  );
}
