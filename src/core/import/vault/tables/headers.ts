// Tells a header from an entry in a table of logins. An entry taken for a header would go unchecked.
import {
  columnCount,
  headerWords,
  looksLikeData,
  repeatsHeader,
  rowsBelow,
  sharedNames,
} from '../../table/header.ts';
import type { TableRow } from '../../table/table.ts';
import { blockSample } from '../../table/walk.ts';
import { isNote } from '../fields.ts';
import { NAMED_FORMATS } from './formats.ts';
import { filledCells, isSecretLike, mostly } from './values.ts';
import { columnName, isHeaderName, isKnownName, NAMES, namesPassword } from '../../vocabulary.ts';

const ROLE_NAMES = new Set(
  [
    NAMES.username,
    NAMES.email,
    NAMES.site,
    NAMES.title,
    NAMES.folder,
    NAMES.totp,
    NAMES.note,
    'location',
  ].flat(),
);

/** Whether a row with known words in it is a header. It may be data: "password" is a common password. */
export function isConvincing(header: TableRow, sample: TableRow[]): boolean {
  const filled = header.cells.filter(Boolean);
  if (filled.length === 1 || columnCount(sample) === 1) return true;

  const rows = blockBelow(sample, header);
  const unknown = header.cells.flatMap((name, index) =>
    isHeaderName(columnName(name)) ? [] : [{ name, values: filledCells(rows, index) }],
  );
  const holdsData = ({ values }: { values: string[] }): boolean => mostly(values, looksLikeData);
  if (unknown.some((column) => column.name !== '' && holdsData(column))) return true;
  // A name does not come again among its own values.
  if (unknown.some(({ name, values }) => values.includes(name))) return false;
  const known = header.cells.length - unknown.length;
  if (known < filled.length && unknown.some(holdsData)) return false;
  return known > 1 || filled.every((name) => headerWords(name).some(isKnownName));
}

/** The rows from a header to the next. */
function blockBelow(sample: TableRow[], header: TableRow): TableRow[] {
  return rowsBelow(blockSample(sample, header, { isAnotherHeader: repeatsHeader }), header);
}

/** Whether a row among the entries heads another block. `passwordColumn` is that of the block that it is in. */
export function isAnotherHeader(row: TableRow, header: TableRow, passwordColumn = -1): boolean {
  if (repeatsHeader(row, header)) return true;
  const filled = row.cells.slice(0, row.cells.findLastIndex(Boolean) + 1);
  if (filled.length < 2 || !filled.every((cell) => /^\uFEFF?"?\p{L}[\p{L}\p{M} _-]*\d?"?$/u.test(cell)))
    return false;
  const names = filled.map(columnName);
  // "Admin password" may be an entry's title or note, but hardly its username.
  const namesColumn = (cell: string, index: number): boolean =>
    NAMES.password.includes(columnName(cell)) ||
    (index > 0 &&
      index < passwordColumn &&
      !isNote(header.cells[index] ?? '') &&
      namesPassword(cell) === 'sure');
  const named = filled.findIndex(namesColumn);
  if (named < 0) return false;
  if (NAMED_FORMATS.some((format) => format.recognises(names))) return true;
  const own = names[passwordColumn] ?? '';
  if (NAMES.password.includes(own)) return false;
  if (sharedNames(filled, header) > 1) return true;
  // Two columns of passwords, such as "Password" and "Admin password".
  const ownCell = filled[passwordColumn] ?? '';
  if (named > 0 && ownCell.includes(' ') && namesPassword(ownCell) === 'sure') return true;
  return (
    (own === '' ? names.every(isKnownName) : ROLE_NAMES.has(own)) &&
    names.filter((name) => ROLE_NAMES.has(name)).length >= Math.min(2, names.length - 1)
  );
}

/**
 * Whether a row that names a password is a header, and not an entry that labels its own password. Such a label is
 * followed by the password, and comes again in the other entries.
 */
export function isHeaderOfPasswords(header: TableRow, sample: TableRow[]): boolean {
  const isLabel = (cell: string, index: number): boolean =>
    index % 2 === 1 && (cell.startsWith('*') || NAMES.password.includes(columnName(cell)));
  const column = header.cells.findIndex((cell) => namesPassword(cell) === 'sure');
  const next = header.cells[column + 1] ?? '';
  const rows = blockBelow(sample, header);
  if ((rows.length === 0 || isSecretLike(next)) && !headerWords(next).some(isKnownName)) return false;
  return !mostly(rows, ({ cells }) => cells.slice(0, -1).some(isLabel));
}
