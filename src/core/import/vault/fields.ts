// An entry with no password and no card is skipped, which claims that it holds nothing to check. Before that
// claim is made, its other fields are searched, by the same rules in every format.
import { passesLuhn } from '../../../shared/card-numbers.ts';
import { headerWords } from '../table/header.ts';
import { isRemark, type ItemFields } from './entries.ts';
import { isBlank } from './json/values.ts';
import { isSecretLike } from './tables/values.ts';
import { columnName, isKnownName, NAMES, namesOtherValue, namesPassword } from '../vocabulary.ts';

/** A custom field, a cell, or any other value of an entry. */
export interface Field {
  label: string;
  value: string;
  /** The password manager hides it on screen. */
  concealed?: boolean;
}

const LABELLED_LINE = /^[ \t]*([^:=\r\n]{1,60})[:=](.*)$/gm;
const NO_VALUE = /^(?:|none|n\/a|-+|unknown)$/i;
const CARD_LABEL = /\b(?:card ?holder|cv[cv]2?|verification number|card number)\b/;

/**
 * Adds what the format's own reading passed over: fields called password, and a card item's number under any
 * label. Where only secret-like text is found, the entry is marked so that it reads "not checked".
 */
export function withOtherFields<Item extends ItemFields>(item: Item, fieldsOf: () => Field[]): Item {
  if (item.state === 'trashed' || item.problem || item.passwords?.some((password) => !isNoPassword(password)))
    return item;
  const taken = new Set([
    item.title,
    ...[item.folder].flat(),
    item.id,
    ...(item.urls ?? []),
    ...(item.usernames ?? []),
  ]);
  const fields = fieldsOf().filter(({ value }) => !isNoPassword(value));
  const passwords = fields.filter(({ label }) => namesPassword(label) === 'sure').map(({ value }) => value);
  const found = { ...item, passwords: [...(item.passwords ?? []), ...passwords] };
  if (item.cards?.some(({ number }) => !isBlank(number))) return found;

  const numbers = cardNumbers(fields);
  if (numbers.length > 0 && (item.kind === 'card' || fields.some(isOfCard))) {
    const expiry = fields.find(({ label }) => NAMES.expiry.includes(columnName(label)))?.value ?? '';
    return { ...found, cards: [...new Set(numbers)].map((number) => ({ number, expiry })) };
  }
  const isStray = (field: Field): boolean =>
    taken.has(field.value) ? labelsPassword(field.value) : mayBeSecret(field, item.kind);
  return passwords.length === 0 && fields.some(isStray) ? { ...item, problem: 'stray-secret' } : found;
}

/** Nothing, or a remark that there is nothing. */
function isNoPassword(value: unknown): boolean {
  return isBlank(value) || (typeof value === 'string' && (/^[-?]+$/.test(value) || isRemark(value)));
}

/** Whether a name gives a password outright, as in "Wifi password: Fern-4". */
export function labelsPassword(name: string): boolean {
  if (!/[:=]/.test(name)) return false;
  return fieldsInLines(name).some(
    ({ label, value }) => isSecretLike(value) && namesPassword(label.replace(/1password/i, '')) === 'sure',
  );
}

/** The `label: value` lines of a text. */
export function fieldsInLines(text: string): Field[] {
  return Array.from(text.matchAll(LABELLED_LINE), ([, label = '', value = '']) => ({ label, value }));
}

export function isNote(label: string): boolean {
  return NAMES.note.includes(columnName(label));
}

export function isCardNumber(text: string): boolean {
  const digits = text.length > 40 ? '' : text.replace(/[\s-]/g, '');
  return /^[2-6]\d{12,18}$/.test(digits) && passesLuhn(digits);
}

/** Where no number is valid, the likeliest is taken all the same, so that it is reported and not passed over. */
function cardNumbers(fields: Field[]): string[] {
  const valid = fields.filter(({ value }) => isCardNumber(value));
  const likeliest = fields.find(
    ({ label, value }) => columnName(label) === 'number' || /^(?:\P{L}?[\p{Nd}*•xX]){12,20}$/u.test(value),
  );
  return (valid.length === 0 && likeliest ? [likeliest] : valid).map(({ value }) => value);
}

function mayBeSecret({ label, value, concealed }: Field, kind: ItemFields['kind']): boolean {
  if (namesPassword(label)) return true;
  // Where a password ends in free text cannot be told, so it is not looked up.
  if (isNote(label)) return (kind === 'login' && isSecretLike(value)) || givesPassword(value);
  if (namesOtherValue(label)) return false;
  const name = columnName(label);
  if (isCardNumber(value)) return true;
  // A note or an identity hides private words as well as passwords.
  if (concealed || name === 'secret') return kind === 'login' || !/^[\p{Ll} -]+$/u.test(value);
  return kind === 'login' && !isKnownName(name) && isSecretLike(value);
}

/** Whether a note gives a password, as in "Password: fern" and "the pw is Fern-4". */
function givesPassword(note: string): boolean {
  const isPassword = (label: string): boolean => namesPassword(label) === 'sure';
  if (fieldsInLines(note).some(({ label, value }) => !NO_VALUE.test(value.trim()) && isPassword(label)))
    return true;
  const words = note.split(/\s+/).map((word) => word.replace(/[.,;)]$/, ''));
  return words.some(
    (word, index) => isSecretLike(word) && words.slice(Math.max(0, index - 2), index).some(isPassword),
  );
}

function isOfCard({ label, value }: Field): boolean {
  const isType = columnName(label) === 'type' && /card/i.test(value);
  return isType || NAMES.card.includes(columnName(label)) || CARD_LABEL.test(headerWords(label).join(' '));
}
