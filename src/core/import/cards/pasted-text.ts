import type { ColumnMapping } from '../../../shared/columns.ts';
import { isBlank, takeSample, type Table, type TableRow } from '../table/table.ts';
import { cardShape } from './column-profile.ts';

/** A number, solid or in the usual groups, that stands between spaces. */
const NUMBER = /(?<=^|\s)(\d{12,19}|\d{4}[ -](?:\d{4}[ -]\d{4}[ -]\d{4}|\d{6}[ -]\d{4,5}))(?=\s|$)/;

/** Makes rows and cells of text that is not quite a table: several numbers to a line, or fields with only spaces between them. */
export async function splitPastedText(table: Table, mapping: ColumnMapping | undefined): Promise<Table> {
  const { sample } = table;
  if (sample.some(({ cells }) => cells.some((_, index) => isSplitExponent(cells, index))))
    return reshaped(table, ({ cells }) => [withExponentsJoined(cells)]);

  const items = sample.flatMap(itemsOf);
  const cards = items.filter(cardShape).length;
  const isList =
    items.every((item) => /^[\d*x]{12,19}$/i.test(item.replace(/[\s'-]/g, ''))) &&
    cards * 3 >= items.length * 2;
  if (isList && items.length > sample.length && !mapping?.roles?.number)
    return reshaped(table, (row) => itemsOf(row).map((item) => [item]));

  const lines = sample.flatMap(({ cells }) => (cells.length === 1 ? cells : []));
  const spaced = lines.filter((line) => !cardShape(line) && fieldsOf(line).some(cardShape));
  const isSpaced = lines.length === sample.length && spaced.length > lines.filter(cardShape).length;
  return isSpaced ? reshaped(table, ({ cells }) => [fieldsOf(cells[0] ?? '')]) : table;
}

/** The decimal comma of 4,11111E+15 was taken for a separator. */
function isSplitExponent(cells: string[], index: number): boolean {
  return /^[2-6]$/.test(cells[index] ?? '') && /^\d{2,}E\+1\d$/i.test(cells[index + 1] ?? '');
}

function withExponentsJoined(cells: string[]): string[] {
  const index = cells.findIndex((_, at) => isSplitExponent(cells, at));
  return index < 0 ? cells : cells.toSpliced(index, 2, cells.slice(index, index + 2).join(','));
}

function itemsOf({ cells }: TableRow): string[] {
  return cells
    .flatMap((cell) => cell.split(/[,;]\s*(?=\d{4})|(?<=\d{12})\s+(?=\d{12})/))
    .filter((item) => !isBlank(item));
}

/** What stands before the number, the number, and each word after it. */
function fieldsOf(line: string): string[] {
  const match = NUMBER.exec(line);
  if (!match) return ['', line];
  const after = line.slice(match.index + match[0].length).match(/\S+/g) ?? [];
  return [
    line
      .slice(0, match.index)
      .trim()
      .replace(/[:.)]$/, ''),
    match[0],
    ...after,
  ];
}

async function reshaped(table: Table, rowsOf: (row: TableRow) => string[][]): Promise<Table> {
  async function* batches(): AsyncIterable<TableRow[]> {
    let line = 0;
    for await (const rows of table.batches()) {
      yield rows.flatMap((row) => rowsOf(row).map((cells) => ({ ...row, line: ++line, cells })));
    }
  }
  return { ...table, sample: await takeSample(batches()), batches };
}
