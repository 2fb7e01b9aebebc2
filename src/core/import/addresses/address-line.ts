import { decodeHTMLStrict } from 'entities/decode';
import type { AddressValue } from './address-list.ts';
import { readAddress } from './address-value.ts';

export interface AddressLine {
  values: AddressValue[];
  /** What followed a colon was dropped unread, since it may be a password. */
  isCombo: boolean;
}

const INVALID: AddressValue = { form: 'none', reason: 'invalid-address' };
const MAIL_FIELD = /^\s*(?:to|cc|bcc|from|reply-to|e-?mail):/i;
/** One item of a line, up to a separator that is outside quotes. Each repeat takes stack, so their number is bounded. */
const ITEM = /(?:"[^"]{0,5000}"|[^,;\t|"]+|"){1,100000}/g;
/** `Last, First <address>`, as Outlook copies it: unquoted, between semicolons. */
const UNQUOTED_NAME = /(^|;)\s?([^@,;<>":\t|]{1,80}, [^@,;<>":\t|]{1,80})(?=<)/g;
/** Exchange lists other kinds of address among a mailbox's email addresses. */
const OTHER_PROXY = /^(?:x[45]00|spo|eum):/i;
/** Space, or a sign that follows an address's domain. */
const BETWEEN_WORDS = /\s+|(?<=@[\w.-]{1,255})(?:[/&+]|:::)(?=[^@\s]{1,64}@)/;

/** The separate items of a line, as a mail client or a CSV file separates them. */
export function splitItems(line: string): string[] {
  // An address has no semicolon, so an entity in it can only be the character that it stands for.
  const text = line.includes('&') ? decodeHTMLStrict(line) : line;
  const quoted = text.includes('<') ? text.replace(UNQUOTED_NAME, '$1"$2"') : text;
  return (quoted.match(ITEM) ?? []).map((item) => item.trim()).filter((item) => item !== '');
}

/** Every address on a line or in a cell, and an invalid value for each item that is not one. */
export function readAddressLine(line: string): AddressLine {
  const items = splitItems(line.replace(MAIL_FIELD, '')).flatMap(unquoted).flatMap(addressesAmongWords);
  const values: AddressValue[] = [];
  for (const [position, item] of items.entries()) {
    const value = readAddress(item);
    if (value.form === 'none' && item.includes(':') && !OTHER_PROXY.test(item)) {
      const login = readAddress(item.slice(0, item.indexOf(':')));
      values.push(login.form === 'address' ? login : INVALID);
      // Whether the rest is more addresses or more of a password cannot be told.
      if (login.form === 'address' && items.slice(position + 1).some(isMeantAsAddress)) values.push(INVALID);
      return { values, isCombo: login.form === 'address' };
    }
    // An address with a hash beside it is a login with its password's hash.
    const isPasswordHash = value.form === 'hash' && items.length === 2 && values[0]?.form === 'address';
    values.push(isPasswordHash ? INVALID : value);
  }
  return { values, isCombo: false };
}

export function isMeantAsAddress(text: string): boolean {
  return text.includes('@') || /^\W{0,3}[\da-f]{64}\W{0,3}$/i.test(text);
}

/** A one-column CSV file quotes a cell that holds a name or several addresses. */
function unquoted(item: string): string[] {
  if (!item.startsWith('"') || !item.endsWith('"') || item.length < 2) return [item];
  const inner = item.slice(1, -1);
  return inner.replaceAll('""', '').includes('"') ? [item] : splitItems(inner.replaceAll('""', '"'));
}

/**
 * Addresses joined by anything, as in `a ::: b` and `a or b`, and one with a label or a remark. After a bare word,
 * a lone address may be the second half of one with a space in it.
 */
function addressesAmongWords(item: string): string[] {
  if (!item.includes('@') || readAddress(item).form !== 'none') return [item];
  const words = item.split(BETWEEN_WORDS);
  const meant = words.filter((word) => word.includes('@'));
  const first = words.findIndex((word) => word.includes('@'));
  const isCombo = /@[^:\s]*\s?:(?!::)/.test(
    words
      .slice(first, first + 2)
      .join(' ')
      .slice(0, 600),
  );
  const standsApart = first === 0 || meant.length > 1 || /[:)=-]$/.test(words[first - 1] ?? '');
  return standsApart && !isCombo ? meant : [item];
}
