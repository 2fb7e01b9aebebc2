import { dictionary } from '@zxcvbn-ts/language-common';

const COMMON_PASSWORDS = new Set<string>(dictionary['passwords-common']);

/** The list is in lower case, and a guesser tries the other cases of each word on it. */
export function isCommon(password: string): boolean {
  return COMMON_PASSWORDS.has(password.toLowerCase());
}
