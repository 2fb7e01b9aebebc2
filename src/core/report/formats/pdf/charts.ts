import { formatCount } from '../../../../shared/format.ts';
import { barShares, describeBar, legendOf, type Chart, type Figure } from '../../document/blocks.ts';
import { COLOURS, TONES } from '../../document/palette.ts';
import { heightOf, PAGE, STYLES, TEXT_WIDTH, type Pages } from './pages.ts';
import type { Measured } from './table.ts';

const GUTTER = 24;
const TITLE_HEIGHT = 15;
const BAR = { pitch: 13, thickness: 8, gap: 8 };
const LEGEND_HEIGHT = 14;
const TILE = { gap: 5, pad: 7, valueHeight: 30 };

function chartHeight(chart: Chart): number {
  return TITLE_HEIGHT + chart.bars.length * BAR.pitch + (chart.legend ? LEGEND_HEIGHT : 0);
}

/** Lays charts out side by side. */
export function measureCharts(pages: Pages, charts: Chart[]): Measured {
  const width = (TEXT_WIDTH - GUTTER * (charts.length - 1)) / charts.length;
  const height = Math.max(...charts.map(chartHeight));
  return {
    lead: height,
    draw(parent) {
      for (const [index, chart] of charts.entries()) {
        const left = PAGE.left + index * (width + GUTTER);
        pages.put(
          pages.element(parent, 'H3'),
          [pages.type.line(chart.title, { ...STYLES.cell, bold: true }, width)],
          left,
          pages.y,
        );
        const figure = pages.element(parent, 'Figure', { alt: `${chart.bars.map(describeBar).join('. ')}.` });
        pages.content(figure, () => drawBars(pages, chart, left, width));
      }
      pages.y += height;
    },
  };
}

function drawBars({ doc, type, y }: Pages, chart: Chart, left: number, width: number): void {
  const rows = chart.bars.map(({ label, note, parts }) => ({
    parts,
    label: type.line(label, STYLES.cell, width * 0.46),
    note: type.line(note, STYLES.cell),
  }));
  const start = left + Math.max(...rows.map(({ label }) => label.width)) + BAR.gap;
  const length = left + width - Math.max(...rows.map(({ note }) => note.width)) - BAR.gap - start;
  const shares = barShares(chart);
  let top = y + TITLE_HEIGHT;
  for (const [index, { label, note, parts }] of rows.entries()) {
    type.draw(label, left, top);
    let x = start;
    for (const [at, { tone }] of parts.entries()) {
      const span = (shares[index]?.[at] ?? 0) * length;
      // The gap tells parts apart on a printer with no colour.
      if (span > 0)
        doc.roundedRect(x, top + 1.5, Math.max(span - 1, 1), BAR.thickness, 0.8).fill(TONES[tone].fill);
      x += span;
    }
    type.draw(note, left + width - note.width, top);
    top += BAR.pitch;
  }
  let x = left;
  for (const { name, tone } of legendOf(chart)) {
    const line = type.line(name, { ...STYLES.small, size: 7 });
    doc.roundedRect(x, top + 4, 6, 6, 1).fill(TONES[tone].fill);
    type.draw(line, x + 9, top + 2);
    x += line.width + 17;
  }
}

export function measureFigures(pages: Pages, figures: Figure[]): Measured {
  const { doc, type } = pages;
  const width = (TEXT_WIDTH - TILE.gap * (figures.length - 1)) / figures.length;
  const inner = width - 2 * TILE.pad;
  const largest = { ...STYLES.title, size: 18 };
  const widest = Math.max(...figures.map(({ value }) => type.line(formatCount(value), largest).width));
  const size = largest.size * Math.min(1, inner / widest);
  const tiles = figures.map(({ value, label, note, tone }) => ({
    fill: TONES[tone].fill,
    value: type.line(`${formatCount(value)} `, {
      size,
      bold: true,
      colour: value > 0 && tone !== 'accent' ? TONES[tone].ink : COLOURS.text,
    }),
    label: [label, ...(note ? [note] : [])].flatMap((text, index) =>
      type.lines(
        `${text} `,
        index === 0 ? { ...STYLES.small, colour: COLOURS.text } : STYLES.small,
        inner + TILE.pad / 2,
      ),
    ),
  }));
  const height = TILE.valueHeight + Math.max(...tiles.map(({ label }) => heightOf(label))) + TILE.pad;
  return {
    lead: height,
    draw(parent) {
      for (const [index, { fill, value, label }] of tiles.entries()) {
        const left = PAGE.left + index * (width + TILE.gap);
        pages.decoration(() => {
          doc.rect(left, pages.y, width, height).fill(COLOURS.sunken);
          doc.rect(left, pages.y, width, 2).fill(fill);
        });
        pages.put(
          pages.element(parent, 'P'),
          [value, ...label],
          left + TILE.pad,
          pages.y + TILE.valueHeight - value.height,
        );
      }
      pages.y += height;
    },
  };
}
