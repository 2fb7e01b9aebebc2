// The user's own columns, which go with a card or an address into the results. None may hold a secret.
import type { ColumnChoice, ColumnMapping } from '../../shared/columns.ts';
import { UserError } from '../../shared/errors.ts';
import { holdsCardNumber, scrubCardNumbers, WITHHELD } from '../scrub.ts';
import { sensitiveDataIn } from './cards/cell-search.ts';
import type { NameKind } from './cards/column-names.ts';
import { holdsCards, mostMatch, profileColumns, type Column } from './cards/column-profile.ts';
import { mayHoldPasswords } from './cards/guess-ids.ts';
import { headerWords, indexOfName, isName, rowsBelow } from './table/header.ts';
import type { TableRow } from './table/table.ts';
import { mentionsSecret } from './vocabulary.ts';

const LONGEST_CELL = 200;
const LONGEST_NAME = 60;
const SECRET_KINDS = new Set<NameKind | undefined>(['number', 'first8', 'code', 'pin', 'track', 'password']);
/** An unkeyed hash of a password or a card is a secret too. */
const HASH_WORD = /hash(?:e[sd])?$|^(?:md5|sha\d*|ntlm|bcrypt)$/;
/** Three digits are a security code, unless the header says otherwise. */
const NUMBER_WORD =
  /^(?:id|amount|price|total|balance|fee|plan|mrr|room|ext|extension|cost|count|store|dept|department)$/;
const SHORT_NUMBER = /^\d{3,4}$/;
/** A password in free text: after its label, or after an address as in a leaked list. */
const STRAY_PASSWORD = /\b(?:pass(?:word|wort|phrase)?|pwd?)\s*(?:[:=]|is\b)\s*\S|@[\w.-]+\.\w+[:|]\S/i;

export interface CarriedColumns {
  names: string[];
  /** Each column's position from 1, or 0 where these rows lack the column. */
  positions: number[];
  /** The positions that may not be carried. */
  refused: number[];
  /** The row's cells as a JSON array. `isSafe` is the reader's own test of a cell. */
  read: (row: TableRow, isSafe?: (cell: string) => boolean) => string | undefined;
}

function holdsSecrets(column: Column, name = ''): boolean {
  if (SECRET_KINDS.has(column.kind) || column.tracks > 0 || holdsCards(column)) return true;
  if (mentionsSecret(name) || headerWords(name).some((word) => HASH_WORD.test(word))) return true;
  if (!column.isNamed) return mostMatch(column, SHORT_NUMBER) || mayHoldPasswords(column);
  if (column.kind === 'maybeCode') return mostMatch(column, SHORT_NUMBER);
  return (
    !column.kind?.endsWith('Id') &&
    !headerWords(name).some((word) => NUMBER_WORD.test(word)) &&
    mostMatch(column, /^\d{3}$/)
  );
}

/** Refuses a column that is missing, or may hold secrets. */
export function carriedColumns(
  sample: TableRow[],
  header: TableRow | undefined,
  wanted: ColumnMapping['carry'] = [],
  choice?: ColumnChoice,
): CarriedColumns {
  const columns = profileColumns(rowsBelow(sample, header), header);
  const names = new Map<number, string>();
  for (const [place, given] of wanted.entries()) {
    const index = isName(given) ? indexOfName(header, given) : Number(given) - 1;
    const column = columns[index];
    // What was typed is not repeated: it may be a secret, typed in the wrong place.
    if (!column) {
      throw new UserError(
        'unknown-column',
        `The file lacks a column to carry: number ${place + 1} of those given.`,
        `Give names from the file's header row, or positions from 1 to ${columns.length}.`,
      );
    }
    if (holdsSecrets(column, header?.cells[index])) {
      throw new UserError(
        'cannot-carry',
        `Column ${index + 1} may hold card numbers, security codes or passwords, so it cannot be carried.`,
        'Leave it out of the columns to carry.',
      );
    }
    const shown = isName(given) ? header?.cells[index] : choice?.columns[index]?.header;
    const name = scrubCardNumbers(shown?.trim() ?? '').slice(0, LONGEST_NAME);
    const isUsable = name !== '' && ![...names.values()].includes(name);
    if (!names.has(index)) names.set(index, isUsable ? name : `Column ${index + 1}`);
  }
  return readerOf([...names.values()], [...names.keys()], columns, header);
}

/** The same columns under a later header, by name. One that is missing there, or may hold secrets, stays blank. */
export function carriedInBlock(
  { names }: CarriedColumns,
  sample: TableRow[],
  header: TableRow,
): CarriedColumns {
  const indexes = names.map((name) => indexOfName(header, name));
  return readerOf(names, indexes, profileColumns(rowsBelow(sample, header), header), header);
}

function readerOf(
  names: string[],
  indexes: number[],
  columns: Column[],
  header: TableRow | undefined,
): CarriedColumns {
  const secret = columns
    .filter((column) => holdsSecrets(column, header?.cells[column.index]))
    .map(({ index }) => index);
  const numeric = columns.filter((column) => mostMatch(column, /^[\d.,]+$/)).map(({ index }) => index);
  const width = header?.cells.length ?? columns.length;

  function cellOf({ cells, doubtful }: TableRow, index: number, isSafe: (cell: string) => boolean): string {
    const cell = secret.includes(index) ? '' : (cells[index]?.trim() ?? '');
    if (cell === '') return '';
    // Where a row's cells are out of place, any of them may be in this column.
    const isMisplaced =
      doubtful ||
      cells.slice(width).some(Boolean) ||
      secret.some(
        (other) =>
          columns[other]?.kind === 'password' &&
          (other > index ? cells.length < width : cells.length > width),
      ) ||
      secret.some((other) => other > index && other >= cells.length);
    const mayBeSecret =
      isMisplaced ||
      (SHORT_NUMBER.test(cell) && !numeric.includes(index)) ||
      secret.some(
        (other) => (cells[other]?.trim().length ?? 0) >= 6 && cell.includes(cells[other]?.trim() ?? ''),
      ) ||
      STRAY_PASSWORD.test(cell) ||
      !isSafe(cell);
    if (mayBeSecret) return WITHHELD;
    return cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL).toWellFormed()}…` : cell;
  }

  return {
    names,
    positions: indexes.map((index) => index + 1),
    refused: secret.map((index) => index + 1),
    read: (row, isSafe = holdsNoCardData) =>
      names.length > 0 ? JSON.stringify(indexes.map((index) => cellOf(row, index, isSafe))) : undefined,
  };
}

function holdsNoCardData(cell: string): boolean {
  return !sensitiveDataIn(cell) && !holdsCardNumber(cell);
}

/** Tells the column picker which columns are carried, and which may not be. */
export function withCarried(choice: ColumnChoice, { positions, refused }: CarriedColumns): ColumnChoice {
  return { ...choice, carry: { chosen: positions, refused } };
}
