import { parseText } from '../../json.ts';
import type { Table, TableRow } from '../../table/table.ts';
import { toEntry } from '../entries.ts';
import { fieldsInLines, withOtherFields, type Field } from '../fields.ts';
import { jsonFields } from '../json/json-fields.ts';
import { lastEditOfRow } from '../last-edit.ts';
import { vaultEntry, type VaultEntry } from '../vault.ts';
import type { Fields, RowItem } from './format.ts';
import type { Layout } from './layout.ts';
import type { LineRemark } from './line-notices.ts';
import { readPassword, type RowContext } from './passwords.ts';
import { shapeJudge, shiftedPassword } from './row-shape.ts';
import { typedCell, typedPasswords } from './values.ts';
import { columnName, namesPassword } from '../../vocabulary.ts';

/** Gives exactly one entry for each data row, and remarks by line. */
export function readRows(
  rows: TableRow[],
  layout: Layout,
  { separator }: Table,
): { entries: VaultEntry[]; remarks: [LineRemark, number][] } {
  const { format } = layout;
  const remarks: [LineRemark, number][] = [];
  const fieldsOf = fieldReader(layout.header);
  const fitsFile = shapeJudge(rows, layout, separator);
  const context = { layout, separator };
  let followsBrokenRow = false;

  function entryOf(written: TableRow): VaultEntry {
    const row = withoutPadding(written);
    const remark = (what: LineRemark): void => void remarks.push([what, row.line]);
    const fields = fieldsOf(row);
    const fits = fitsFile(written) && format.isAligned?.(fields) !== false;
    const item = format.read(fields);
    // Where a row may have any length, the later lines of a broken field would pass for entries.
    const isRemnant = followsBrokenRow && format.isWhole !== undefined && !holdsLogin(item);
    followsBrokenRow = row.doubtful === true || isRemnant;
    if (fits && !followsBrokenRow) {
      const searched = withOtherFields<RowItem>(
        { kind: 'login', editedAt: lastEditOfRow(fields.get), ...withPasswordColumns(item, row, layout) },
        () => item.fields ?? cellFields(row, layout),
      );
      const entry = toTrustedEntry(searched, row, context, remark);
      const isEmpty = entry.kind === 'login' && entry.passwords.length === 0 && entry.state !== 'trashed';
      const stray = isEmpty ? shiftedPassword(row, layout) : undefined;
      if (stray === undefined || (entry.problem ?? 'stray-secret') !== 'stray-secret') return entry;
      remark('stray-secret');
      const rest = format.read(fieldsOf({ ...row, cells: row.cells.with(stray, '') }));
      return toEntry({ ...rest, kind: 'login', problem: 'stray-secret' });
    }

    const isTorn = row.unterminated && row.cells.length < (layout.header?.cells.length ?? Infinity);
    const why = isTorn ? 'cut-short' : row.doubtful ? 'doubtful-quoting' : 'misshapen';
    remark(why);
    // Any cell of such a row may be part of a password, so none is kept.
    return vaultEntry({ problem: why === 'doubtful-quoting' ? why : 'unreadable' });
  }
  return { entries: rows.map((row) => Object.assign(entryOf(row), { line: row.line })), remarks };
}

function toTrustedEntry(
  item: RowItem,
  row: TableRow,
  context: RowContext,
  remark: (what: LineRemark) => void,
): VaultEntry {
  const written = [...new Set(item.passwords)];
  const results = written.map((text) => readPassword(text, row, context));
  const passwords = results.flatMap((result) => result.password ?? []);
  const entry = toEntry({ ...item, passwords: passwords.map(({ readings }) => readings[0]) });
  entry.passwords = passwords;

  for (const doubt of [item.problem, ...results.map((result) => result.doubt)]) {
    if (doubt === undefined) continue;
    remark(doubt);
    if (doubt !== 'perhaps-reformatted') entry.problem = doubt === 'hashed' ? 'unreadable' : doubt;
  }
  if (entry.state === 'trashed') remark('in-trash');
  const last = row.cells.at(-1);
  if (row.unterminated && last && written.includes(last)) remark('perhaps-cut-short');
  return entry;
}

function withPasswordColumns(item: RowItem, { cells }: TableRow, { passwordColumns }: Layout): RowItem {
  const others = passwordColumns.map((index) => cells[index] ?? '');
  const passwords = [...(item.passwords ?? []), ...others];
  if (item.fields || !passwords.some(typedCell) || cells.filter(typedCell).length < 2)
    return { ...item, passwords };
  // Where cells label themselves, the password may stand in any column.
  return {
    ...item,
    passwords: [...passwords.filter((cell) => !typedCell(cell)), ...typedPasswords(cells)],
    fields: cells.flatMap((cell) => typedCell(cell) ?? []),
  };
}

/** Each cell under its column's name. Products put an entry's custom fields in one cell, as JSON or as lines. */
function cellFields({ cells }: TableRow, { header, indexes, columns }: Layout): Field[] {
  return cells.flatMap((value, index) => {
    if (value === '' || (!header && Object.values(indexes).includes(index))) return [];
    const name = header?.cells[index] ?? '';
    // The user chose another column than the one called password, and that choice is followed.
    const isOverruled = columns !== undefined && namesPassword(name) === 'sure';
    const label = isOverruled ? '' : name;
    const inner = jsonFields(/^[[{]/.test(value) ? parseText(value) : undefined);
    if (inner.length > 0) return inner;
    if (!/fields|customdata/.test(columnName(label))) return [{ label, value }];
    return fieldsInLines(value).map((field) => ({ ...field, value: field.value.replace(/^ /, '') }));
  });
}

/** A space before every value of a row was typed after the separators. The password is checked both ways. */
function withoutPadding(row: TableRow): TableRow {
  const later = row.cells.slice(1).filter(Boolean);
  if (later.length < 2 || !later.every((cell) => cell.startsWith(' '))) return row;
  const cells = row.cells.map((cell, index) => (index > 0 ? cell.slice(1) : cell));
  return { ...row, cells, otherReading: row.cells };
}

function holdsLogin({ passwords = [], urls = [] }: RowItem): boolean {
  return passwords.some(Boolean) || urls.some((url) => String(url).includes('://'));
}

function fieldReader(header: TableRow | undefined): (row: TableRow) => Fields {
  const columns = new Map<string, number>();
  for (const [index, name] of (header?.cells.map(columnName) ?? []).entries()) {
    if (!columns.has(name)) columns.set(name, index);
  }
  return ({ cells }) => ({
    cells,
    get: (...names) => cells[columns.get(names.find((name) => columns.has(name)) ?? '?') ?? -1] ?? '',
  });
}
