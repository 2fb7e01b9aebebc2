import type { Table, TableRow } from '../../table/table.ts';
import { toEntry } from '../entries.ts';
import { vaultEntry, type VaultEntry } from '../vault.ts';
import { passwordColumns } from './any-table.ts';
import type { Fields, RowItem } from './format.ts';
import type { Layout } from './layout.ts';
import type { LineRemark } from './line-notices.ts';
import { readPassword } from './passwords.ts';
import { shapeJudge } from './row-shape.ts';
import { columnName } from './vocabulary.ts';

/** Gives exactly one entry for each data row, and remarks by line. */
export function readRows(
  rows: TableRow[],
  layout: Layout,
  origin: Table['origin'],
): { entries: VaultEntry[]; remarks: [LineRemark, number][] } {
  const { format } = layout;
  const remarks: [LineRemark, number][] = [];
  const fieldsOf = fieldReader(layout.header);
  const fitsFile = shapeJudge(rows, layout, origin);
  let followsBrokenRow = false;

  const entries = rows.map((row) => {
    const remark = (what: LineRemark): void => void remarks.push([what, row.line]);
    const fields = fieldsOf(row);
    const fits = fitsFile(row) && format.isAligned?.(fields) !== false;
    const item = format.read(fields);
    // Where a row may have any length, the later lines of a broken field would pass for entries.
    const isRemnant = followsBrokenRow && format.isWhole !== undefined && !holdsLogin(item);
    followsBrokenRow = row.doubtful === true || isRemnant;
    if (fits && !followsBrokenRow) return toTrustedEntry(item, row, layout, remark);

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
  layout: Layout,
  remark: (what: LineRemark) => void,
): VaultEntry {
  const written = [...new Set(item.passwords)];
  const results = written.map((text) => readPassword(text, row, layout));
  const passwords = results.flatMap((result) => result.password ?? []);
  const entry = toEntry({ kind: 'login', ...item, passwords: passwords.map(({ readings }) => readings[0]) });
  entry.passwords = passwords;

  for (const doubt of [item.problem, ...results.map((result) => result.doubt)]) {
    if (doubt === undefined) continue;
    remark(doubt);
    if (doubt !== 'perhaps-reformatted') entry.problem = doubt;
  }
  if (entry.state === 'trashed') remark('in-trash');
  const last = row.cells.at(-1);
  if (row.unterminated && last && written.includes(last)) remark('perhaps-cut-short');
  return entry;
}

function holdsLogin({ passwords = [], urls = [] }: RowItem): boolean {
  return passwords.some(Boolean) || urls.some((url) => String(url).includes('://'));
}

function fieldReader(header: TableRow | undefined): (row: TableRow) => Fields {
  const columns = new Map<string, number>();
  for (const [index, name] of (header?.cells.map(columnName) ?? []).entries()) {
    if (!columns.has(name)) columns.set(name, index);
  }
  const passwordIndexes = passwordColumns(header, 'sure');
  return ({ cells }) => ({
    cells,
    get: (...names) => cells[columns.get(names.find((name) => columns.has(name)) ?? '?') ?? -1] ?? '',
    passwords: passwordIndexes.map((index) => cells[index] ?? ''),
  });
}
