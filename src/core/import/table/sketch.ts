import type { ColumnChoice, ColumnSketch } from '../../../shared/columns.ts';
import {
  columnCount,
  type ColumnIndexes,
  headerWords,
  looksLikeData,
  normaliseHeader,
  rowsBelow,
} from './header.ts';
import { isBlank, type TableRow } from './table.ts';

/** Words that may be shown in a header beside those of the reader's own vocabulary. */
const COMMON_WORDS = new Set(
  `account address amount and at billing brand by card category changed city code comment comments company
  country created currency customer date department description email expiry extra favorite favourite field
  fields first group id key label last mail modified month name no note notes number of old owner phone
  reference secret state status tags time title token type updated url used user value year`.split(/\s+/),
);

const MOST_COLUMNS_SHOWN = 200;
const LONGEST_VALUE_TESTED = 300;

/** A header that may be shown: short, and with too few digits for any part of a card number. */
const NAME = /^(?!(?:\D*\d){4})\p{L}[\p{L}\p{M}\d ._/()#&?:'-]{0,59}$/u;

const LIKE_A_PASSWORD = /\p{L}[^\p{L} _]*\d/u;

const NAMED_SHAPES: [string, RegExp][] = [
  ['web addresses', /^(?:[a-z][a-z\d+.-]*:\/\/|www\.|(?:[a-z\d-]+\.)+[a-z]{2,}(?:\/|$))/i],
  ['email addresses', /^[^\s@]+@[^\s@]+\.\p{L}{2,}$/u],
  ['dates', /^(?:\d{4}-\d\d(?:-\d\d(?:[T ]\d\d:.*)?)?|\d\d?[/.]\d{2,4}|\d\d?[/.]\d\d?[/.]\d{2,4})$/],
];

/** What the column picker shows. `isKnown` is asked about normalised names and their single words. */
export function sketchColumns(
  sample: TableRow[],
  header: TableRow | undefined,
  indexes: ColumnIndexes,
  isKnown: (name: string) => boolean,
): ColumnChoice {
  const rows = rowsBelow(sample, header);
  const length = Math.min(columnCount(sample), MOST_COLUMNS_SHOWN);
  const names = shownNames(header?.cells ?? [], indexes, isKnown, length);
  const columns = Array.from({ length }, (_, index): ColumnSketch => {
    const name = names[index];
    const shape = shapeOf(rows.map((row) => row.cells[index] ?? ''));
    return { position: index + 1, ...(name && { header: name }), shape };
  });
  const roles = Object.fromEntries(Object.entries(indexes).map(([role, index]) => [role, index + 1]));
  return { columns, roles, hasHeader: header !== undefined };
}

/** Describes a column's values without giving any of them away. */
function shapeOf(cells: string[]): string {
  const values = cells.filter((cell) => !isBlank(cell)).map((cell) => cell.trim());
  if (values.length === 0) return 'empty';
  const mostMatch = (pattern: RegExp): boolean =>
    values.filter((value) => pattern.test(value.slice(0, LONGEST_VALUE_TESTED))).length >=
    values.length * 0.7;
  const named = NAMED_SHAPES.find(([, pattern]) => mostMatch(pattern));
  if (named) return named[0];
  if (mostMatch(/^\d[\d -]*$/)) {
    const numbers = values.filter((value) => /^[\d -]+$/.test(value));
    return `${lengthRange(numbers.map((value) => value.replace(/\D/g, '')))} digits`;
  }
  return `${lengthRange(values)} characters, ${mostMatch(/^[\p{L}\p{M} ]+$/u) ? 'letters' : 'mixed'}`;
}

/** A row that we took for the header may be data, so how much of it is shown depends on how sure we are. */
function shownNames(
  cells: string[],
  { password, number, address }: ColumnIndexes,
  isKnown: (name: string) => boolean,
  columns: number,
): (string | undefined)[] {
  const isOurs = (word: string): boolean => COMMON_WORDS.has(word) || isKnown(word);
  const names = cells.map((cell) => (NAME.test(cell.trim()) ? cell.trim() : undefined));
  const known = names.map((name) =>
    name && (isOurs(normaliseHeader(name)) || headerWords(name).every(isOurs)) ? name : undefined,
  );
  const count = new Set(known.filter(Boolean)).size;
  // A lone match proves little: the row may be data in which one password is a word that we know.
  if (count < Math.min(2, columns)) return [];
  // Two may still be a title and a username, unless one of them names the column that is checked.
  const checked = normaliseHeader(known[password ?? number ?? address ?? -1] ?? '');
  if ((count < 3 && !isKnown(checked)) || cells.some(looksLikeData)) return known;
  return names.map((name, index) => known[index] ?? (LIKE_A_PASSWORD.test(name ?? '') ? undefined : name));
}

function lengthRange(values: string[]): string {
  const lengths = values.map((value) => value.length);
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  return shortest === longest ? `${shortest}` : `${shortest} to ${longest}`;
}
