import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import { LIMITS, MEGABYTE } from '../limits.ts';

export const LIST_BYTES = 200 * MEGABYTE;
const ADDRESSES_NEEDED =
  'Give email addresses or their SHA-256 hashes, one a line or in a column of a CSV or xlsx file.';

export const PASSWORDS_DROPPED: Notice = {
  code: 'passwords-dropped',
  text: 'Some lines have a colon after the address, and probably a password. Only the addresses were read.',
};
export const COLUMNS_LEFT_OUT: Notice = {
  code: 'other-address-column',
  text: 'Another column also holds addresses, and they were not checked. Choose no column to check them all.',
};
export const ADDRESSES_ELSEWHERE: Notice = {
  code: 'addresses-elsewhere',
  text: 'Some rows have another address in a column that was not read, and it was not checked. To check them, call that column "Email 2".',
};

export function noAddresses(): UserError {
  return new UserError('no-addresses', 'No email address was found.', ADDRESSES_NEEDED);
}

export function notAnAddressList(): UserError {
  return new UserError(
    'not-an-address-list',
    'The file is JSON, XML, an archive or a password database, not a list of addresses.',
    `${ADDRESSES_NEEDED} If it is a password manager's export, audit it as a vault.`,
  );
}

export function tooManyAddresses(): UserError {
  return new UserError(
    'too-many-rows',
    `The list is past the limit of ${formatCount(LIMITS.addressRows)} rows or addresses, or ${LIST_BYTES / MEGABYTE} MB.`,
    'Split it into several files.',
  );
}
