import { isBlank, type Table, type TableRow, usualWidth } from '../../table/table.ts';
import type { Layout } from './layout.ts';
import { columnName, NAMES } from './vocabulary.ts';

/** Columns that writers leave off the end of a row when they are empty. */
const OPTIONAL_ENDINGS = [...NAMES.note, ...NAMES.totp, 'tags', 'rffields', 'rffieldsv2', 'customfields', ''];

/**
 * Tells whether a row's cell count fits the file. A cell too many or too few moves the values after it, so
 * it is accepted only where the file shows that its writer pads or trims the ends of rows.
 */
export function shapeJudge(
  rows: TableRow[],
  { format, header, passwordColumn = 0 }: Layout,
  origin: Table['origin'],
): (row: TableRow) => boolean {
  const usual = usualWidth(rows);
  const { isWhole } = format;
  if (origin === 'workbook') {
    // A sheet stores each cell with its column and leaves empty ones out.
    const width = rows.reduce((widest, row) => Math.max(widest, row.cells.length), 0);
    const padded = (row: TableRow): TableRow => ({
      ...row,
      cells: Array.from({ length: width }, (_, index) => row.cells[index] ?? ''),
    });
    return (row) => isWhole?.(padded(row), width) ?? true;
  }
  if (isWhole) return (row) => isWhole(row, usual);

  const width = header?.cells.length ?? usual;
  const names = header?.cells.map(columnName) ?? [];
  const count = (test: (cells: string[]) => boolean): number => rows.filter((row) => test(row.cells)).length;
  const short = count((cells) => cells.length < width && cells.length > passwordColumn);
  const trims = short >= count((cells) => cells.length === width && cells.at(-1) === '');
  const oftenTrims = short > 1 && short * 3 >= rows.length;
  const pads = count((cells) => cells.length === usual) > 1;

  return ({ cells }) => {
    if (cells.length === width) return true;
    if (cells.length > width) {
      return cells.slice(width).every(isBlank) ? pads && cells.length === usual : format.openEnded === true;
    }
    const lacksOnlyEndings =
      header !== undefined && names.slice(cells.length).every((name) => OPTIONAL_ENDINGS.includes(name));
    return cells.length > passwordColumn && trims && (lacksOnlyEndings || oftenTrims);
  };
}
