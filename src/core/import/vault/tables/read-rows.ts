import type { Table, TableRow } from '../../table/table.ts';
import { isGuessed } from '../../text/decode.ts';
import { toEntry } from '../entries.ts';
import { vaultEntry, type VaultEntry } from '../vault.ts';
import type { Fields, RowItem } from './format.ts';
import type { Layout } from './layout.ts';
import type { LineRemark } from './line-notices.ts';
import { readPassword, type Source } from './passwords.ts';
import { shapeJudge, shiftedPassword } from './row-shape.ts';
import { columnName } from './vocabulary.ts';

/** Gives exactly one entry for each data row, and remarks by line. */
export function readRows(
  rows: TableRow[],
  layout: Layout,
  { separator, notices }: Table,
): { entries: VaultEntry[]; remarks: [LineRemark, number][] } {
  const { format } = layout;
  const remarks: [LineRemark, number][] = [];
  const fieldsOf = fieldReader(layout.header);
  const fitsFile = shapeJudge(rows, layout, separator);
  const source = { layout, separator, isEncodingGuessed: isGuessed(notices) };
  let followsBrokenRow = false;

  const entries = rows.map((written): VaultEntry => {
    const row = withoutPadding(written);
    const remark = (what: LineRemark): void => void remarks.push([what, row.line]);
    const fields = fieldsOf(row);
    const fits = fitsFile(written) && format.isAligned?.(fields) !== false;
    const item = format.read(fields);
    // Where a row may have any length, the later lines of a broken field would pass for entries.
    const isRemnant = followsBrokenRow && format.isWhole !== undefined && !holdsLogin(item);
    followsBrokenRow = row.doubtful === true || isRemnant;
    if (fits && !followsBrokenRow) {
      const entry = toTrustedEntry(item, row, source, remark);
      const isEmpty = entry.kind === 'login' && entry.passwords.length === 0 && !entry.problem;
      const stray = isEmpty && entry.state !== 'trashed' ? shiftedPassword(row, layout) : undefined;
      if (stray === undefined) return entry;
      remark('stray-secret');
      const rest = format.read(fieldsOf({ ...row, cells: row.cells.with(stray, '') }));
      return { ...toEntry({ ...rest, kind: 'login' }), problem: 'stray-secret' };
    }

    const isTorn = row.unterminated && row.cells.length < (layout.header?.cells.length ?? Infinity);
    const why = isTorn ? 'cut-short' : row.doubtful ? 'doubtful-quoting' : 'misshapen';
    remark(why);
    // Any cell of such a row may be part of a password, so none is kept.
    return vaultEntry({ problem: why === 'doubtful-quoting' ? why : 'unreadable' });
  });
  return { entries, remarks };
}

function toTrustedEntry(
  item: RowItem,
  row: TableRow,
  source: Source,
  remark: (what: LineRemark) => void,
): VaultEntry {
  const others = source.layout.passwordColumns.map((index) => row.cells[index] ?? '');
  const written = [...new Set([...(item.passwords ?? []), ...others])];
  const results = written.map((text) => readPassword(text, row, source));
  const passwords = results.flatMap((result) => result.password ?? []);
  const entry = toEntry({ kind: 'login', ...item, passwords: passwords.map(({ readings }) => readings[0]) });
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
