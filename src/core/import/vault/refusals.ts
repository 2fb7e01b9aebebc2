import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import { LIMITS, MEGABYTE } from '../limits.ts';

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

export function passwordNeeded(what: string, remedy: string): UserError {
  return new UserError('password-needed', `This ${what} is encrypted.`, remedy);
}

export function unsupportedCipher(message: string, remedy: string): UserError {
  return new UserError('unsupported-cipher', message, remedy);
}
