import type { ColumnIndexes } from '../table/header.ts';
import { kindOfName, type NameKind } from './column-names.ts';
import { holdsCards, isMost, mostMatch, type Column } from './column-profile.ts';
import { indexesOf } from './guess-columns.ts';

const PERSONS_NAME = /^[\p{L}.,'’-]+(?: [\p{L}.,'’-]+)+$/u;
const ID_KINDS: NameKind[] = ['customerId', 'id', 'maybeCode', 'otherId'];

/** `free` are the columns that have no other role and hold no security data. */
export function guessIdColumns(free: Column[], number: Column | undefined): ColumnIndexes {
  const usable = free.filter((column) => !showsCards(column, number) && !mostMatch(column, PERSONS_NAME));
  const references = ofKinds(usable, ['cardId', 'token', 'id']);
  const candidates = [
    ...ofKinds(usable, ID_KINDS),
    // An ID that gives away a card is withheld row by row, so the others still serve.
    ...ofKinds(free, ID_KINDS),
    ...references,
    ...usable.filter((column) => looksLikeId(column, number)),
    ...ofKinds(usable, ['email']),
  ];
  const id = candidates.find(({ values }) => values.length > 0) ?? candidates[0];
  return indexesOf({ id, reference: references.find((column) => column !== id) });
}

function ofKinds(columns: Column[], kinds: NameKind[]): Column[] {
  return kinds.flatMap((kind) => columns.filter((column) => column.kind === kind).sort(byUsefulness));
}

function showsCards(column: Column, number: Column | undefined): boolean {
  const prefixes = column.cells.filter(
    (cell, row) => /^\d{6,}$/.test(cell) && number?.cells[row]?.replace(/[ -]/g, '').startsWith(cell),
  );
  return column.tracks > 0 || holdsCards(column) || isMost(prefixes.length, column);
}

/** Puts a column whose values differ before one that is the same on every row, as an export's own ID is. */
function byUsefulness(first: Column, second: Column): number {
  return Math.min(2, new Set(second.values).size) - Math.min(2, new Set(first.values).size);
}

/** Whether a column that no header names may hold passwords: words with digits or symbols, and no scheme to them. */
export function mayHoldPasswords(column: Column): boolean {
  const isEmail = mostMatch(column, /^[^\s@]+@[^\s@]+\.\p{L}{2,}$/u);
  return !isEmail && mostMatch(column, /^(?=.*\p{L})(?=.*\P{L})\S{6,}$/u) && !followsScheme(column);
}

/** A system gives its IDs one prefix, such as `cus_` or the C of `C1001`, or one length and letter case. */
function followsScheme({ values }: Column): boolean {
  const prefixOf = (value: string): string | undefined => {
    const word = /^[a-z]+(?=[_-]|\d+$)/i.exec(value)?.[0] ?? '';
    const kind = kindOfName(word);
    return word && kind !== 'password' && (word.length <= 4 || kind || kindOfName(`${word} id`))
      ? word
      : undefined;
  };
  const formOf = (value: string): number | undefined =>
    /^(?:[a-z\d-]+|[A-Z\d-]+)$/.test(value) && (values.length > 2 || value.length >= 32)
      ? value.length
      : undefined;
  return [prefixOf, formOf].some((schemeOf) =>
    [...Map.groupBy(values, (value) => schemeOf(value))].some(
      ([scheme, alike]) => scheme !== undefined && alike.length >= values.length * 0.8,
    ),
  );
}

function looksLikeId(column: Column, number: Column | undefined): boolean {
  const { values, index, kind, isNamed } = column;
  if ((kind ?? 'maybeNumber') !== 'maybeNumber' || (isNamed && index > 0)) return false;
  if (new Set(values).size * 2 <= values.length) return false;
  if (mostMatch(column, /^[a-z][\w-]*[\d_][\w-]*$/i)) return followsScheme(column);
  // Digits under no header may be security codes, PINs or passwords, so only the user can make them an ID.
  if (!isNamed || index > (number?.index ?? -1)) return false;
  return mostMatch(column, kind === 'maybeNumber' ? /^\d+$/ : /^(?:\d{5,11}|\d\d?)$/);
}
