import type { ColumnChoice, ColumnMapping, ColumnRole } from '../../../shared/columns.ts';
import { UserError } from '../../../shared/errors.ts';
import { isBlank, type TableRow } from './table.ts';

/** The 0-based index of the column taken for each role. */
export type ColumnIndexes = Partial<Record<ColumnRole, number>>;

export const MOST_TITLE_ROWS = 30;
const LONGEST_NAME = 200;
const namesOfHeader = new WeakMap<TableRow, Set<string>>();

/** The words of a name, in lower case and without accents: "Mot de passe" and "motDePasse" give the same three. */
export function headerWords(name: string): string[] {
  return name
    .slice(0, LONGEST_NAME)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replaceAll('ı', 'i')
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter((word) => word !== '');
}

/** A name without case, accents, spaces or punctuation: "Card No." gives "cardno". */
export function normaliseHeader(name: string): string {
  return headerWords(name).join('');
}

/** The same for two headers that name the same columns in the same order. */
export function normalisedNames(header: TableRow | undefined): string {
  return header?.cells.map(normaliseHeader).join() ?? '';
}

/** A web address, an email address or a long number, none of which names a column. */
export function looksLikeData(cell: string): boolean {
  return /:\/\/|[^\s@]@[^\s@]{1,255}\.\p{L}|\d(?:[ -]?\d){11}/u.test(cell.slice(0, LONGEST_NAME));
}

/**
 * The row that names the columns, if there is one; the rows above it are titles.
 * `isKnown` is asked about normalised names.
 */
function findHeader(sample: TableRow[], isKnown: (name: string) => boolean): TableRow | undefined {
  let best: { row: TableRow; known: number } | undefined;
  let widestAbove = 0;
  let widestDataAbove = 0;
  for (const row of sample.slice(0, MOST_TITLE_ROWS)) {
    const filled = row.cells.filter((cell) => !isBlank(cell));
    if (filled.some(looksLikeData)) {
      widestDataAbove = Math.max(widestDataAbove, filled.length);
    } else if (filled.length > widestDataAbove) {
      const known = new Set(filled.map(normaliseHeader).filter(isKnown)).size;
      // A row no wider than one above it is more likely data in which a value happens to be a header word.
      const standsOut =
        filled.length > widestAbove || (known === filled.length && (!best || known > best.known + 1));
      if (standsOut && known > (best?.known ?? 0)) best = { row, known };
    }
    widestAbove = Math.max(widestAbove, filled.length);
  }
  return best?.row;
}

/** `findHeader`, unless the user has said whether there is a header, or has named columns. */
export function chooseHeader(
  sample: TableRow[],
  isKnown: (name: string) => boolean,
  mapping: ColumnMapping = {},
): TableRow | undefined {
  if (mapping.hasHeader === false) return undefined;
  const names = Object.values(mapping.roles ?? {}).filter(isName);
  const named = sample
    .slice(0, MOST_TITLE_ROWS)
    .find((row) => names.length > 0 && names.every((name) => indexOfName(row, name) >= 0));
  const found = named ?? findHeader(sample, isKnown);
  if (found || !mapping.hasHeader) return found;
  return sample.find((row) => row.cells.filter((cell) => !isBlank(cell)).length > 1) ?? sample[0];
}

/**
 * Whether a row is the header come again, perhaps with other columns, as where exports are joined end to end.
 * It shares three names with that header, or begins as it does and shares another, as no row of data does.
 */
export function repeatsHeader({ cells }: TableRow, header: TableRow): boolean {
  const shared = sharedNames(cells, header);
  if (shared < 2 || cells.some(looksLikeData)) return false;
  return shared > 2 || plainName(cells.find(Boolean) ?? '') === plainName(header.cells.find(Boolean) ?? '');
}

export function sharedNames(cells: string[], header: TableRow): number {
  const names = namesOfHeader.get(header) ?? new Set(header.cells.map(plainName).filter(Boolean));
  namesOfHeader.set(header, names);
  return new Set(cells.map(plainName).filter((name) => names.has(name))).size;
}

/** A quick `normaliseHeader`, for use on every row. A joined file's byte-order mark hides a first quote. */
function plainName(cell: string): string {
  return (cell.startsWith('\uFEFF') ? cell.replaceAll('"', '') : cell).trim().toLowerCase();
}

/**
 * The user's choice of columns, for a block under a later header. Each is found by its name, a position
 * standing for the name that the first header has there. One that the block lacks is left to be worked out.
 */
export function mappingForBlock(
  mapping: ColumnMapping | undefined,
  first: TableRow | undefined,
  header: TableRow,
): ColumnMapping {
  const roles = Object.entries(mapping?.roles ?? {}).flatMap(([role, column]): [string, number | null][] => {
    if (column === null || column === undefined) return column === null ? [[role, null]] : [];
    const name = isName(column) ? column : first?.cells[Number(column) - 1];
    const index = name ? indexOfName(header, name) : -1;
    return index < 0 ? [] : [[role, index + 1]];
  });
  return { hasHeader: true, roles: Object.fromEntries(roles) };
}

export function rowsBelow(rows: TableRow[], header: TableRow | undefined): TableRow[] {
  return rows.filter((row) => row.line > (header?.line ?? 0));
}

export function columnCount(sample: TableRow[]): number {
  return Math.max(0, ...sample.map((row) => row.cells.length));
}

/** Lays the user's choices over the columns worked out from the file. A chosen column loses any guessed role. */
export function applyMapping(
  guessed: ColumnIndexes,
  mapping: ColumnMapping | undefined,
  { sample, header, choice }: { sample: TableRow[]; header: TableRow | undefined; choice?: ColumnChoice },
): ColumnIndexes {
  const chosen = new Map<string, number | null>();
  const count = columnCount(sample);
  for (const [role, column] of Object.entries(mapping?.roles ?? {})) {
    if (column === undefined) continue;
    const index = column === null ? null : isName(column) ? indexOfName(header, column) : Number(column) - 1;
    if (index !== null && !(Number.isInteger(index) && index >= 0 && index < count)) {
      const cause = isName(column) ? 'has the name' : 'is at the position';
      throw new UserError(
        'unknown-column',
        `No column ${cause} given for the ${headerWords(role).join(' ')} column.`,
        `Give a name from the file's header row, or a position from 1 to ${count}.`,
        choice,
      );
    }
    chosen.set(role, index);
  }
  const taken = new Set(chosen.values());
  const kept = Object.entries(guessed).filter(([role, index]) => !chosen.has(role) && !taken.has(index));
  return Object.fromEntries([...kept, ...[...chosen].filter(([, index]) => index !== null)]);
}

/** A position can arrive as text from the command line. */
export function isName(column: string | number | null | undefined): column is string {
  return typeof column === 'string' && !/^\d+$/.test(column);
}

export function indexOfName(header: TableRow | undefined, name: string): number {
  const cells = header?.cells ?? [];
  const exact = cells.findIndex((cell) => cell.trim().toLowerCase() === name.trim().toLowerCase());
  const wanted = normaliseHeader(name);
  return exact >= 0 || wanted === '' ? exact : cells.findIndex((cell) => normaliseHeader(cell) === wanted);
}
