import { paragraphsOf, type Cell, type ReportTable, type Text } from '../../document/blocks.ts';
import { COLOURS, TONES } from '../../document/palette.ts';
import { sum } from '../../../../shared/totals.ts';
import { heightOf, PAGE, STYLES, TEXT_WIDTH, type Element, type Pages } from './pages.ts';
import type { Line, Style } from './typesetter.ts';

const PAD = { across: 4, down: 2.5 };
const BADGE_PAD = 4;
const PARAGRAPH_GAP = 1;
/** A taller row is split between pages, and a shorter one moves whole to the next. */
const TALLEST_WHOLE_ROW = 260;
/** A table up to this tall is small, and moves whole to the next page. */
const TALLEST_SMALL_TABLE = 180;
/** A page break leaves at least this many rows on each side. */
const FEWEST_ROWS = 2;
const CHECKBOX = 8;

interface Column {
  left: number;
  width: number;
  numeric: boolean;
  checkbox: boolean;
}

/** A line, with the gap above it counted in its height. */
interface Slot {
  line: Line;
  height: number;
  wash?: string;
}

type Row = Slot[][];

export interface Measured {
  /** What must fit on the page for the block to start there. */
  lead: number;
  draw(parent: Element): void;
}

function styleOf({ look, tone }: Text): Style {
  if (tone) return { size: 7.5, bold: true, colour: TONES[tone].ink };
  return look === 'muted' ? STYLES.small : { ...STYLES.cell, bold: look === 'strong' };
}

function slots({ type }: Pages, cell: Cell, width: number): Slot[] {
  return paragraphsOf(cell).flatMap((text, index, all) => {
    const style = styleOf(text);
    const wash = text.tone && TONES[text.tone].wash;
    const lines =
      text.brief || wash ? [type.line(text.text, style, width)] : type.lines(text.text, style, width);
    const gap = index === 0 ? 0 : all[index - 1]?.tone ? 2 * PARAGRAPH_GAP : PARAGRAPH_GAP;
    return lines.map((line, at) => ({ line, wash, height: line.height + (at === 0 ? gap : 0) }));
  });
}

function rowHeight(row: Row): number {
  return Math.max(0, ...row.map(heightOf)) + 2 * PAD.down;
}

function leadOf(rows: Row[]): number {
  const heights = rows.map(rowHeight);
  return heights.some((height) => height > TALLEST_WHOLE_ROW) ? 60 : sum(heights);
}

function place(widths: ReportTable['columns']): Column[] {
  const scale = TEXT_WIDTH / sum(widths.map(({ width }) => width));
  let edge = PAGE.left;
  return widths.map(({ width, numeric = false, checkbox = false }) => {
    edge += width * scale;
    return {
      left: edge - width * scale + PAD.across,
      width: width * scale - 2 * PAD.across,
      numeric,
      checkbox,
    };
  });
}

/** Draws one row. Without `cells` to tag it with, it is decoration, as a repeated header is. */
function paint(pages: Pages, columns: Column[], row: Row, cells?: Element[]): void {
  for (const [index, column] of columns.entries()) {
    let bottom = pages.y + PAD.down;
    const placed = (row[index] ?? []).map(({ line, height, wash }) => {
      bottom += height;
      const y = bottom - line.height;
      if (!wash) return { line, y, x: column.left + (column.numeric ? column.width - line.width : 0) };
      const width = line.width + 2 * BADGE_PAD;
      pages.decoration(() =>
        pages.doc.roundedRect(column.left, y - 0.5, width, line.height + 1.5, 3).fill(wash),
      );
      return { line, y: y + 0.3, x: column.left + BADGE_PAD };
    });
    const draw = (): void => placed.forEach(({ line, x, y }) => pages.type.draw(line, x, y));
    const cell = cells?.[index];
    if (placed.length === 0) continue;
    if (cell) pages.content(cell, draw);
    else pages.decoration(draw);
  }
  pages.y += rowHeight(row);
}

/** Removes from each cell, and returns, the lines that fit. */
function take(row: Row, room: number): Row {
  return row.map((cell) => {
    let used = 2 * PAD.down;
    const over = cell.findIndex(({ height }) => (used += height) > room);
    return cell.splice(0, over === -1 ? cell.length : over);
  });
}

/** A table whose columns have no names is a list of facts, each headed by its first cell. Its last rows leave `after` free. */
export function measureTable(
  pages: Pages,
  table: Pick<ReportTable, 'columns' | 'rows'>,
  after = 0,
): Measured {
  const columns = place(table.columns);
  const headed = table.columns.some(({ name }) => name !== '');
  const header = columns.map(({ width }, index) =>
    pages.type
      .lines(table.columns[index]?.name ?? '', STYLES.label, width)
      .map((line) => ({ line, height: line.height })),
  );
  const rows = table.rows.map((row) =>
    columns.map(({ width }, index) => slots(pages, row[index] ?? '', width)),
  );

  function drawHeader(cells?: Element[]): void {
    if (!headed) return pages.rule(pages.y);
    pages.decoration(() =>
      pages.doc.rect(PAGE.left, pages.y, TEXT_WIDTH, rowHeight(header)).fill(COLOURS.sunken),
    );
    paint(pages, columns, header, cells);
    pages.rule(pages.y, COLOURS.strongLine);
  }

  function turn(): void {
    pages.turn();
    drawHeader();
  }

  function drawRow(element: Element, row: Row, lead: number): void {
    const cells = columns.map((_, index) =>
      !headed && index === 0 ? pages.element(element, 'TH', { scope: 'Row' }) : pages.element(element, 'TD'),
    );
    if (lead > pages.room) turn();
    for (const { left } of columns.filter(({ checkbox }) => checkbox)) {
      pages.decoration(() =>
        pages.doc
          .rect(left + 2, pages.y + PAD.down + 2, CHECKBOX, CHECKBOX)
          .lineWidth(0.7)
          .stroke(COLOURS.muted),
      );
    }
    while (rowHeight(row) > pages.room) {
      paint(pages, columns, take(row, pages.room), cells);
      turn();
    }
    paint(pages, columns, row, cells);
    pages.rule(pages.y);
    element.end();
  }

  const headerHeight = headed ? rowHeight(header) : 0;
  const height = headerHeight + sum(rows.map(rowHeight));
  const isWhole = height <= TALLEST_SMALL_TABLE;
  return {
    lead: isWhole ? height + after + 1 : headerHeight + leadOf(rows.slice(0, FEWEST_ROWS)),
    draw(parent) {
      const element = pages.element(parent, 'Table');
      const head = headed ? pages.element(element, 'TR') : null;
      drawHeader(head ? columns.map(() => pages.element(head, 'TH', { scope: 'Column' })) : undefined);
      for (const [index, row] of rows.entries()) {
        const lead = index === rows.length - FEWEST_ROWS ? leadOf(rows.slice(index)) + after : leadOf([row]);
        drawRow(pages.element(element, 'TR'), row, lead);
      }
      element.end();
    },
  };
}
