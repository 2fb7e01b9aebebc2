import { escapeControls } from '../../core/index.ts';
import { sum } from '../../shared/totals.ts';
import { lineWidth, painted, type Style } from './layout.ts';
import { widthOf, wrap } from './wrap.ts';

const GAP = '  ';
const NARROWEST_COLUMN = 14;
/** Widths are taken from this many rows, so that a table of any length streams. */
const MEASURED_ROWS = 1000;

export interface Column<Row> {
  title: string;
  text(row: Row): string;
  style?(row: Row): Style | undefined;
  right?: boolean;
  /** Wrapped when the table is too wide. Other columns, such as IDs, are never broken. */
  wraps?: boolean;
}

/** Nothing when there are no rows. A column with no text in it is left out. */
export function* table<Row>(
  all: Column<Row>[],
  rows: Iterable<Row>,
  stream: NodeJS.WriteStream = process.stdout,
): Generator<string> {
  const measured: Row[] = [];
  let draw: ((row: Row) => string[]) | undefined;

  function* start(more: boolean): Generator<string> {
    const columns = all.filter((column) => more || measured.some((row) => column.text(row)));
    const widths = fitted(columns, measured, lineWidth(stream));
    const lines = (cell: (column: Column<Row>) => [string, Style | undefined]): string[] =>
      rowLines(columns, widths, columns.map(cell), stream);
    draw = (row) => lines((column) => [column.text(row), column.style?.(row)]);
    yield* lines(({ title }) => [title, 'dim']);
    yield* measured.flatMap(draw);
  }

  for (const row of rows) {
    if (draw) yield* draw(row);
    else if (measured.push(row) === MEASURED_ROWS) yield* start(true);
  }
  if (!draw && measured.length > 0) yield* start(false);
}

function fitted<Row>(columns: Column<Row>[], rows: Row[], available: number): number[] {
  const sized = columns.map((column) => {
    const cells = [column.title, ...rows.map((row) => escapeControls(column.text(row)))];
    return { wraps: column.wraps, width: Math.min(available, Math.max(...cells.map(widthOf))) };
  });
  const needed = sum(sized.map(({ width }) => GAP.length + width));
  for (let excess = needed - available; excess > 0; excess--) {
    const [widest] = sized.filter(({ wraps }) => wraps).sort((first, second) => second.width - first.width);
    if (!widest || widest.width <= NARROWEST_COLUMN) break;
    widest.width--;
  }
  return sized.map(({ width }) => width);
}

function rowLines<Row>(
  columns: Column<Row>[],
  widths: number[],
  cells: [string, Style | undefined][],
  stream: NodeJS.WriteStream,
): string[] {
  const blocks = cells.map(([text, style], index) => {
    const { right, wraps } = columns[index] ?? {};
    const width = widths[index] ?? 0;
    const lines = (wraps ? wrap(escapeControls(text), width, true) : [escapeControls(text)]).map((line) => {
      const padding = ' '.repeat(Math.max(0, width - widthOf(line)));
      const shown = painted(line, { style, stream });
      return right ? padding + shown : shown + padding;
    });
    return { lines, blank: ' '.repeat(width) };
  });
  return Array.from({ length: Math.max(...blocks.map(({ lines }) => lines.length)) }, (_, index) =>
    blocks
      .map(({ lines, blank }) => GAP + (lines[index] ?? blank))
      .join('')
      .trimEnd(),
  );
}
