import type { ColumnMapping } from '../../../shared/columns.ts';
import { MALFORMED } from '../json.ts';
import type { SourceFile } from '../source-file.ts';
import { SAMPLE_ROWS, type Table, type TableRow } from '../table/table.ts';
import { cardShape } from './column-profile.ts';
import { jsonRows, rootPath, type Field, type KeyPath } from './json-rows.ts';
import { readJsonDocument, readJsonLines, type JsonValues } from './json-values.ts';

const BATCH_ROWS = 4096;
const MOST_COLUMNS = 200;

/** The fields of a row; none for a line that is not JSON. */
type JsonRow = Field[] | undefined;

export async function openJsonTable(
  file: SourceFile,
  origin: 'json' | 'json-lines',
  mapping: ColumnMapping | undefined,
): Promise<{ tables: Table[]; mapping: ColumnMapping }> {
  const values = await (origin === 'json' ? readJsonDocument(file) : readJsonLines(file));
  const root = rootPath();
  const rows = await sampleOf(rowBatches(values, root));
  const names: string[] = [];
  for (const { path } of rows.flatMap((fields) => fields ?? [])) {
    if (path.index === undefined && names.length < MOST_COLUMNS) path.index = names.push(path.name) - 1;
  }
  const header: TableRow = { line: 1, cells: names };
  const table: Table = {
    origin,
    sample: [header, ...rows.map((fields, position) => tableRow(fields, position + 2, names.length))],
    async *batches() {
      let line = header.line;
      for await (const batch of rowBatches(values, root))
        yield batch.map((fields) => tableRow(fields, ++line, names.length));
    },
    notices: values.notices,
  };
  return { tables: [table], mapping: withPositions(mapping, names) };
}

async function* rowBatches(values: JsonValues, root: KeyPath): AsyncIterable<JsonRow[]> {
  const rows: JsonRow[] = [];
  for await (const batch of values.batches()) {
    for (const value of batch) {
      for (const row of value === MALFORMED ? [undefined] : jsonRows(value, root)) {
        if (rows.push(row) === BATCH_ROWS) yield rows.splice(0);
      }
    }
  }
  if (rows.length > 0) yield rows;
}

/** Customers without a card do not show the keys of one, so the sample goes on until it has met a card. */
async function sampleOf(batches: AsyncIterable<JsonRow[]>): Promise<JsonRow[]> {
  const showsCard = (row: JsonRow): boolean =>
    row?.some(
      ({ path, text }) => path.kind === 'last4' || (path.kind === 'number' && text !== '') || cardShape(text),
    ) ?? false;
  const rows: JsonRow[] = [];
  for await (const batch of batches) {
    const first = batch.slice(0, Math.max(0, SAMPLE_ROWS - rows.length));
    rows.push(...first);
    if (rows.length < SAMPLE_ROWS) continue;
    if (!rows.some(showsCard))
      rows.push(...batch.slice(first.length).filter(showsCard).slice(0, SAMPLE_ROWS));
    if (rows.some(showsCard)) break;
  }
  return rows;
}

/** Values under keys that the sample did not show go at the end, so that a card or a code among them is noticed. */
function tableRow(fields: JsonRow, line: number, width: number): TableRow {
  if (!fields) return { line, cells: [], doubtful: true };
  const cells = Array<string>(width).fill('');
  for (const { path, text } of fields) {
    if (path.index !== undefined) cells[path.index] = text;
    else cells.push(path.kind === 'code' ? `cvv ${text}` : path.kind === 'pin' ? `pin ${text}` : text);
  }
  return { line, cells };
}

/** A key stands for the shortest path that ends in it: `number`, `cards.number` or `customers[].cards[].number`. */
function withPositions(mapping: ColumnMapping | undefined, names: string[]): ColumnMapping {
  const positionOf = (key: string): number | undefined => {
    const ending = `.${key.replaceAll('[]', '').replace(/^\./, '').toLowerCase()}`;
    const [name] = names
      .filter((path) => `.${path.toLowerCase()}`.endsWith(ending))
      .sort((first, second) => first.length - second.length);
    return name === undefined ? undefined : names.indexOf(name) + 1;
  };
  const roles = Object.entries(mapping?.roles ?? {}).map(([role, key]): [string, typeof key] => [
    role,
    typeof key === 'string' && !/^\d+$/.test(key) ? (positionOf(key) ?? key) : key,
  ]);
  return { roles: Object.fromEntries(roles) };
}
