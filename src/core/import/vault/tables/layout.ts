import { type ColumnChoice, type ColumnMapping, VAULT_ROLES } from '../../../../shared/columns.ts';
import type { Notice } from '../../../../shared/notice.ts';
import {
  applyMapping,
  chooseHeader,
  columnCount,
  isName,
  MOST_TITLE_ROWS,
  repeatsHeader,
  rowsBelow,
  type ColumnIndexes,
} from '../../table/header.ts';
import { sketchColumns } from '../../table/sketch.ts';
import type { TableRow } from '../../table/table.ts';
import { allPasswordColumns, anyTable, guessColumns, passwordColumns } from './any-table.ts';
import type { HeaderlessFormat, TableFormat } from './format.ts';
import { LABELLED_FORMATS, NAMED_FORMATS, POSITIONAL_FORMATS } from './formats.ts';
import { noPasswordColumn } from './not-logins.ts';
import { isConvincing, isHeaderOfPasswords } from './headers.ts';
import { readByPosition } from './positions.ts';
import { filledCells, mostly, typedCell } from './values.ts';
import { columnName, isHeaderName, isKnownName } from '../../vocabulary.ts';

/** How one table is to be read. */
export interface Layout {
  format: TableFormat & Partial<Pick<HeaderlessFormat, 'isWhole' | 'isTitle'>>;
  header?: TableRow;
  /** The columns taken. A known product reads by its own names, and these only judge a row's shape. */
  indexes: ColumnIndexes;
  /** Where several columns are named as passwords: all of them. */
  passwordColumns: number[];
  columns?: ColumnChoice;
  notices: Notice[];
}

type Product = Pick<Layout, 'format' | 'header'> & { positions?: ColumnIndexes };

export function findLayout(sample: TableRow[], mapping: ColumnMapping = {}): Layout {
  const candidate = candidateHeader(sample, mapping);
  const isVouchedFor = mapping.hasHeader ?? Object.values(mapping.roles ?? {}).some(isName);
  const ownHeader = candidate && (isVouchedFor || isConvincing(candidate, sample)) ? candidate : undefined;
  const product = findProduct(sample, candidate, ownHeader !== undefined, mapping);
  const header = product ? product.header : ownHeader;

  const sketch = (row: TableRow | undefined, indexes: ColumnIndexes): ColumnChoice =>
    sketchColumns(sample, row, indexes, isKnownName);
  const guessed = product?.positions ?? guessColumns(sample, header);
  const context = { sample, header, choice: sketch(header, guessed) };
  const indexes = applyMapping(guessed, mapping, context);
  const common = {
    header,
    indexes,
    passwordColumns: allPasswordColumns(header, indexes),
    columns: sketch(header, indexes),
  };

  // Where each cell labels itself, the password is in another column from one kind of entry to the next.
  const isLabelledCell = mostly(
    filledCells(sample, indexes.password ?? -1),
    (cell) => typedCell(cell) !== undefined,
  );
  if (product && (indexes.password === guessed.password || isLabelledCell)) {
    const format = withChoices(product.format, indexes, mapping);
    if (!product.positions) return { ...common, format, columns: undefined, notices: [] };
    return { ...common, format, notices: [byPositionNotice(format, indexes)] };
  }

  const isChosen = mapping.roles?.password !== undefined;
  if (indexes.password === undefined || !(isChosen || passwordColumns(header, 'sure').length > 0)) {
    // A row that may be data is not shown as a header, though it can suggest the column.
    const password = indexes.password ?? guessColumns(sample, candidate).password;
    const suggested = applyMapping(
      indexes,
      { roles: { password: password === undefined ? null : password + 1 } },
      context,
    );
    throw noPasswordColumn(rowsBelow(sample, candidate), sketch(header, suggested));
  }
  const { backslashes, readings } = product?.format ?? {};
  return {
    ...common,
    format: { ...anyTable(indexes, header), backslashes, readings },
    notices: [
      ...(isChosen ? [] : unreadColumnNotices(header)),
      ...(header && !isVouchedFor ? headerNotices(header, indexes.password, columnCount(sample)) : []),
    ],
  };
}

/** The layout of a block under a later header, which need not have a password column. */
export function blockLayout(header: TableRow, mapping: ColumnMapping): Layout {
  const indexes = applyMapping(guessColumns([header], header), mapping, { sample: [header], header });
  const isKnown = mapping.roles?.password !== undefined || passwordColumns(header, 'sure').length > 0;
  if (isKnown || findProduct([header], header, true, mapping)?.header) return findLayout([header], mapping);
  delete indexes.password;
  return { format: anyTable(indexes, header), header, indexes, passwordColumns: [], notices: [] };
}

/** The likeliest header. In a file of blocks, that is one that names a password column. */
function candidateHeader(sample: TableRow[], mapping: ColumnMapping): TableRow | undefined {
  const found = chooseHeader(sample, isHeaderName, mapping);
  const hasPasswords = (row: TableRow): boolean => passwordColumns(row, 'sure').length > 0;
  if (!found || hasPasswords(found) || mapping.roles?.password !== undefined) return found;
  return sample.find((row) => repeatsHeader(row, found) && hasPasswords(row)) ?? found;
}

function findProduct(
  sample: TableRow[],
  header: TableRow | undefined,
  isBelieved: boolean,
  mapping: ColumnMapping,
): Product | undefined {
  for (const row of mapping.hasHeader === false ? [] : sample.slice(0, MOST_TITLE_ROWS)) {
    const names = row.cells.map(columnName).filter(Boolean);
    const format = NAMED_FORMATS.find((each) => each.recognises(names));
    if (format) return { format, header: row };
    if (row === header && isBelieved) break;
  }
  const hasPasswordColumn =
    passwordColumns(header, 'sure').length > 0 &&
    header &&
    (mapping.hasHeader || isHeaderOfPasswords(header, sample));
  const labelled = hasPasswordColumn ? undefined : LABELLED_FORMATS.find((each) => each.recognises(sample));
  if (labelled) return { format: labelled, header: sample.find((row) => labelled.isHeading?.(row)) };
  const format = isBelieved ? undefined : POSITIONAL_FORMATS.find((each) => each.recognises(sample));
  return format && { format, positions: format.positions };
}

/** A known product's reading, with the columns that the user chose in place of its own. */
function withChoices(
  format: Layout['format'],
  indexes: ColumnIndexes,
  { roles = {} }: ColumnMapping,
): Layout['format'] {
  const chosen = VAULT_ROLES.filter((role) => role !== 'password' && roles[role] !== undefined);
  if (chosen.length === 0) return format;
  const columns = Object.fromEntries(chosen.map((role) => [role, indexes[role] ?? -1]));
  return { ...format, read: (row) => ({ ...format.read(row), ...readByPosition(row.cells, columns) }) };
}

function byPositionNotice(format: TableFormat, { password = 0 }: ColumnIndexes): Notice {
  return {
    code: 'columns-guessed',
    text: `The file has no header row. Its values fit ${format.name}, so passwords were taken from column ${password + 1}. If that is wrong, choose the password column.`,
  };
}

function unreadColumnNotices(header: TableRow | undefined): Notice[] {
  return passwordColumns(header, 'perhaps').map((index) => ({
    code: 'column-not-read',
    text: `The name of column ${index + 1} mentions a password, but the column was not audited. If it holds passwords, audit the file again with it as the password column.`,
  }));
}

function headerNotices({ cells, line }: TableRow, passwordColumn: number, columns: number): Notice[] {
  if (columns > 1 && isHeaderName(columnName(cells[passwordColumn] ?? ''))) return [];
  return [
    {
      code: 'columns-guessed',
      text: `Line ${line} was taken as the header, and not audited. If it holds a password, say that the file has no header.`,
    },
  ];
}
