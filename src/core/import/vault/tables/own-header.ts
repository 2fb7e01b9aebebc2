import { columnCount, headerWords, looksLikeData, rowsBelow } from '../../table/header.ts';
import type { TableRow } from '../../table/table.ts';
import { NAMED_FORMATS } from './formats.ts';
import { filledCells, mostly } from './values.ts';
import { columnName, isHeaderName, isKnownName, NAMES } from './vocabulary.ts';

const ROLE_NAMES = new Set(
  [NAMES.username, NAMES.email, NAMES.site, NAMES.title, NAMES.folder, NAMES.totp, NAMES.note].flat(),
);

/** Whether a row with known words in it is a header. It may be data: "password" is a common password. */
export function isConvincing(header: TableRow, sample: TableRow[]): boolean {
  const filled = header.cells.filter(Boolean);
  if (filled.length === 1 || columnCount(sample) === 1) return true;

  const rows = rowsBelow(sample, header);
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

/** Whether a row among the entries heads a second table. An entry taken for a header would go unchecked. */
export function isAnotherHeader({ cells }: TableRow, passwordColumn: number | undefined): boolean {
  if (passwordColumn === undefined) return false;
  const filled = cells.slice(0, cells.findLastIndex(Boolean) + 1);
  if (filled.length < 2 || !filled.every((cell) => /^\uFEFF?"?\p{L}[\p{L}\p{M} _-]*\d?"?$/u.test(cell)))
    return false;
  const names = filled.map(columnName);
  if (!names.some((name) => NAMES.password.includes(name))) return false;
  if (NAMED_FORMATS.some((format) => format.recognises(names))) return true;
  const own = names[passwordColumn];
  return (
    (own === undefined ? names.every(isKnownName) : ROLE_NAMES.has(own)) &&
    names.filter((name) => ROLE_NAMES.has(name)).length >= Math.min(2, names.length - 1)
  );
}
