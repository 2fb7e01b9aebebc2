import type { Block } from '../../document/blocks.ts';
import { COLOURS, TONES } from '../../document/palette.ts';
import { measureCharts, measureFigures } from './charts.ts';
import { heightOf, PAGE, STYLES, TEXT_WIDTH, type Element, type Pages } from './pages.ts';
import { measureTable, type Measured } from './table.ts';
import type { Style } from './typesetter.ts';

const GAPS: Record<Block['type'], number> = {
  heading: 14,
  paragraph: 7,
  callout: 12,
  list: 7,
  facts: 9,
  figures: 10,
  charts: 13,
  table: 8,
};
const GAP_AFTER_HEADING = 5;
const LIST_INDENT = 12;
const CALLOUT_PAD = 10;

export function measureText(pages: Pages, tag: string, text: string, style: Style): Measured {
  const lines = pages.type.lines(text, style, TEXT_WIDTH);
  return {
    lead: heightOf(lines.slice(0, 4)),
    draw: (parent) => pages.flow(pages.element(parent, tag), lines),
  };
}

function measureList(pages: Pages, items: string[]): Measured {
  const wrapped = items.map((item) => pages.type.lines(item, STYLES.body, TEXT_WIDTH - LIST_INDENT));
  return {
    lead: heightOf(wrapped[0] ?? []),
    draw(parent) {
      const list = pages.element(parent, 'L');
      for (const [index, lines] of wrapped.entries()) {
        pages.reserve(heightOf(lines), index === 0 ? 0 : 3.5);
        const item = pages.element(list, 'LI');
        pages.put(pages.element(item, 'Lbl'), [pages.type.line('•', STYLES.body)], PAGE.left + 2, pages.y);
        pages.flow(pages.element(item, 'LBody'), lines, PAGE.left + LIST_INDENT);
      }
    },
  };
}

function measureCallout(pages: Pages, { title, text, tone }: Extract<Block, { type: 'callout' }>): Measured {
  const { ink, wash, fill } = TONES[tone];
  const width = TEXT_WIDTH - 3 * CALLOUT_PAD;
  const paragraphs = [
    pages.type.lines(title, { size: 12.5, bold: true, colour: ink }, width),
    ...(text ? [pages.type.lines(text, { ...STYLES.body, size: 8.5 }, width)] : []),
  ];
  const height = heightOf(paragraphs.flat()) + 2 * CALLOUT_PAD - 2;
  return {
    lead: height,
    draw(parent) {
      pages.decoration(() => {
        pages.doc.rect(PAGE.left, pages.y, TEXT_WIDTH, height).fill(wash);
        pages.doc.rect(PAGE.left, pages.y, 3, height).fill(fill);
      });
      let top = pages.y + CALLOUT_PAD - 2;
      for (const lines of paragraphs)
        top = pages.put(pages.element(parent, 'P'), lines, PAGE.left + CALLOUT_PAD + 3, top) + 1;
      pages.y += height;
    },
  };
}

function measure(pages: Pages, block: Block): Measured {
  switch (block.type) {
    case 'heading':
      return measureText(pages, 'H3', block.text, STYLES.heading);
    case 'paragraph':
      return measureText(
        pages,
        'P',
        block.text,
        block.muted ? { size: 8, colour: COLOURS.muted } : STYLES.body,
      );
    case 'callout':
      return measureCallout(pages, block);
    case 'list':
      return measureList(pages, block.items);
    case 'figures':
      return measureFigures(pages, block.figures);
    case 'charts':
      return measureCharts(pages, block.charts);
    case 'table':
      return measureTable(pages, block);
    case 'facts':
      return measureTable(pages, {
        columns: [22, 78].map((width) => ({ name: '', width })),
        rows: block.facts.map(([name, value]) => [[{ text: name, look: 'strong' }], value]),
      });
  }
}

/** A heading, and the paragraph that opens a section, stay on the page of what they introduce. */
export function measureBlocks(pages: Pages, blocks: Block[]): Measured {
  const steps = blocks.map((block, index) => ({
    ...measure(pages, block),
    gap: blocks[index - 1]?.type === 'heading' ? GAP_AFTER_HEADING : GAPS[block.type],
    introduces:
      block.type === 'heading' ||
      (block.type === 'paragraph' && (index === 0 || blocks[index - 1]?.type === 'heading')),
  }));
  const leadAt = (index: number): number => {
    const step = steps[index];
    return step ? step.gap + step.lead + (step.introduces ? leadAt(index + 1) : 0) : 0;
  };
  return {
    lead: leadAt(0),
    draw(parent: Element) {
      for (const [index, step] of steps.entries()) {
        pages.reserve(leadAt(index) - step.gap, step.gap);
        step.draw(parent);
      }
    },
  };
}
