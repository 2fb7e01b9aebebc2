import { isBlank, type Table, type TableRow, usualWidth } from '../../table/table.ts';
import type { Layout } from './layout.ts';
import { isSecretLike, isSite } from './values.ts';
import { columnName, NAMES } from '../../vocabulary.ts';

/** Columns that writers leave off the end of a row when they are empty. */
const OPTIONAL_ENDINGS = [...NAMES.note, ...NAMES.totp, 'tags', 'rffields', 'rffieldsv2', 'customfields', ''];
/** No format without a header has more fixed columns than this. */
const FIXED_COLUMNS = 7;

type Judge = (row: TableRow) => boolean;

/**
 * Tells whether a row's cell count fits the file. A cell too many or too few moves the values after it, so
 * it is accepted only where the file or the row shows that nothing has moved.
 */
export function shapeJudge(rows: TableRow[], layout: Layout, separator: Table['separator']): Judge {
  const { isWhole } = layout.format;
  if (separator === undefined) {
    // A sheet stores each cell with its column and leaves empty ones out.
    return (row) => {
      const length = Math.max(row.cells.length, FIXED_COLUMNS);
      const cells = Array.from({ length }, (_, index) => row.cells[index] ?? '');
      return isWhole?.({ ...row, cells }, length) ?? true;
    };
  }
  const usual = usualWidth(rows);
  if (isWhole) return (row) => isWhole(row, usual);

  const width = layout.header?.cells.length ?? usual;
  const [fitsShort, fitsLong] = [shortJudge(rows, layout, width), longJudge(rows, layout, width, usual)];
  return (row) => row.cells.length === width || (row.cells.length < width ? fitsShort : fitsLong)(row);
}

/** `a,b,secret,,` has a spare separator, which may be the end of the password. */
export function withSpareSeparators({ cells }: TableRow, layout: Layout, separator = ''): string | undefined {
  const { password = Infinity } = layout.indexes;
  const spare = cells.length - (layout.header?.cells.length ?? Infinity);
  const isLast = cells.findLastIndex(Boolean) === password;
  return spare > 0 && isLast ? `${cells[password]}${separator.repeat(spare)}` : undefined;
}

/**
 * Where the password of a row with none would be, had a cell before it been deleted and the row padded again.
 * A title or a folder that stands further off is taken for what it is.
 */
export function shiftedPassword({ cells }: TableRow, { indexes }: Layout): number | undefined {
  const { password = 0, title, folder } = indexes;
  const nearest = cells.slice(0, password).findLastIndex((cell) => !isBlank(cell));
  if (nearest < password - 1 && (nearest === title || nearest === folder)) return undefined;
  return isSecretLike(cells[nearest] ?? '') ? nearest : undefined;
}

function shortJudge(rows: TableRow[], { header, indexes }: Layout, width: number): Judge {
  const { password = 0, site = -1 } = indexes;
  const names = header?.cells.map(columnName) ?? [];
  const short = rows.filter(({ cells }) => cells.length < width && cells.length > password).length;
  const trims = short >= rows.filter(({ cells }) => cells.length === width && cells.at(-1) === '').length;
  const oftenTrims = short > 1 && short * 3 >= rows.length;
  const hasSiteInPlace = ({ cells }: TableRow): boolean => isSite(cells[site] ?? '');

  // A line end that is not quoted cuts a row in two.
  const halves = new Set(
    rows.flatMap((row, index) => {
      const next = rows[index + 1];
      if (!next || row.cells.length !== password + 1 || password + next.cells.length !== width) return [];
      const isStray = site >= 0 && Boolean(next.cells[site]) && hasSiteInPlace(row);
      return !hasSiteInPlace(next) && (isStray || !oftenTrims || next.cells.length <= password)
        ? [row, next]
        : [];
    }),
  );

  return (row) => {
    const { cells } = row;
    if (cells.length <= password || halves.has(row)) return false;
    const lacksOnlyEndings =
      header !== undefined && names.slice(cells.length).every((name) => OPTIONAL_ENDINGS.includes(name));
    if (trims && (lacksOnlyEndings || oftenTrims)) return true;
    const endsWithPassword = cells.findLastIndex(Boolean) === password;
    return hasSiteInPlace(row) && (site > password || endsWithPassword);
  };
}

function longJudge(rows: TableRow[], { format, indexes }: Layout, width: number, usual: number): Judge {
  const { password = 0, site = -1, title = 0, username = 0, folder = 0 } = indexes;
  const full = rows.filter(({ cells }) => cells.length === width);
  const pads = rows.filter(({ cells }) => cells.length === usual).length > 1;
  // A shift would push a flag or a time, which every row has, past the header.
  const endsInNumber =
    full.length > 0 && password < width - 1 && full.every(({ cells }) => /^\d/.test(cells.at(-1) ?? ''));

  return ({ cells }) => {
    const hasSiteInPlace = isSite(cells[site] ?? '');
    if (hasSiteInPlace && site > Math.max(password, title, username, folder)) return true;
    if (!cells.slice(width).every(isBlank)) return format.openEnded === true;
    return (
      (pads && cells.length === usual) ||
      endsInNumber ||
      (hasSiteInPlace && cells.findLastIndex(Boolean) === password)
    );
  };
}
