import { UserError } from '../../../shared/errors.ts';
import { MEGABYTE } from '../limits.ts';
import { passwordNeeded } from '../vault/refusals.ts';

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
    `Once opened, the file holds more data than the limit of ${maxBytes / MEGABYTE} MB.`,
    'Export it in several parts.',
  );
}

/** `what` is a noun, such as "workbook". */
export function passwordRefusal(what: string, password: string | undefined): UserError {
  return password === undefined
    ? passwordNeeded(what, 'Give its password.')
    : new UserError(
        'wrong-password',
        `That password does not open this ${what}.`,
        'Check it, letter case included, and try again.',
      );
}

export function alteredFile(what: string): UserError {
  return new UserError(
    'altered-file',
    `This ${what} fails its integrity check: it was altered, damaged or cut short after it was encrypted.`,
    'Nothing in it was used. Get a fresh copy from whoever made it.',
  );
}
