import { paragraphsOf, type ReportBlock } from '../../document/blocks.ts';
import { TONES } from '../../document/palette.ts';
import { measureCharts, measureFigures } from './charts.ts';
import { heightOf, PAGE, STYLES, TEXT_WIDTH, type Element, type Pages } from './pages.ts';
import { measureTable, type Measured } from './table.ts';
import type { Style } from './typesetter.ts';

type HeadingTag = 'H2' | 'H3';

const GAPS: Record<ReportBlock['type'], number> = {
  heading: 13,
  paragraph: 7,
  callout: 12,
  list: 7,
  facts: 9,
  figures: 10,
  charts: 10,
  table: 8,
};
const GAP_AFTER_HEADING = 5;
const LIST_INDENT = 12;
const CALLOUT_PAD = 10;

export function measureText(pages: Pages, tag: string, text: string, style: Style, brief = false): Measured {
  const lines = brief
    ? [pages.type.line(text, style, TEXT_WIDTH)]
    : pages.type.lines(text, style, TEXT_WIDTH);
  return {
    lead: heightOf(lines.slice(0, 4)),
    draw: (parent) => pages.flow(pages.element(parent, tag), lines),
  };
}

function measureList(pages: Pages, { items, numbered }: Extract<ReportBlock, { type: 'list' }>): Measured {
  const indent = numbered ? LIST_INDENT + 3 : LIST_INDENT;
  const wrapped = items.map((item) =>
    paragraphsOf(item).flatMap(({ text, look, brief }) => {
      const style =
        look === 'muted'
          ? STYLES.note
          : { ...(numbered ? STYLES.body : STYLES.cell), bold: look === 'strong' };
      const width = TEXT_WIDTH - indent;
      return brief ? [pages.type.line(text, style, width)] : pages.type.lines(text, style, width);
    }),
  );
  return {
    lead: heightOf(wrapped[0] ?? []),
    draw(parent) {
      const list = pages.element(parent, 'L');
      for (const [index, lines] of wrapped.entries()) {
        pages.reserve(heightOf(lines), index === 0 ? 0 : numbered ? 4 : 2.5);
        const item = pages.element(list, 'LI');
        const label = pages.type.line(
          numbered ? `${index + 1}.` : '•',
          numbered ? { ...STYLES.body, bold: true } : STYLES.cell,
        );
        pages.put(pages.element(item, 'Lbl'), [label], PAGE.left + 2, pages.y);
        pages.flow(pages.element(item, 'LBody'), lines, PAGE.left + indent);
      }
    },
  };
}

function measureCallout(
  pages: Pages,
  { title, text, tone }: Extract<ReportBlock, { type: 'callout' }>,
): Measured {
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

function measure(pages: Pages, block: ReportBlock, headingTag: HeadingTag, next?: ReportBlock): Measured {
  switch (block.type) {
    case 'heading':
      return measureText(pages, headingTag, block.text, headingTag === 'H2' ? STYLES.topic : STYLES.heading);
    case 'paragraph':
      return measureText(pages, 'P', block.text, block.muted ? STYLES.note : STYLES.body, block.brief);
    case 'callout':
      return measureCallout(pages, block);
    case 'list':
      return measureList(pages, block);
    case 'figures':
      return measureFigures(pages, block.figures);
    case 'charts':
      return measureCharts(pages, block.charts);
    case 'table':
      // What a list leaves out is said under it, and must not be lost on the next page.
      return measureTable(
        pages,
        block,
        next?.type === 'paragraph' ? GAPS.paragraph + measure(pages, next, headingTag).lead : 0,
      );
    case 'facts':
      return measureTable(pages, {
        columns: [22, 78].map((width) => ({ name: '', width })),
        rows: block.facts.map(([name, value]) => [[{ text: name, look: 'strong' }], value]),
      });
  }
}

/** A heading, and a paragraph before a table or figures, stay on the page of what they introduce. */
export function measureBlocks(pages: Pages, blocks: ReportBlock[], headingTag: HeadingTag): Measured {
  const steps = blocks.map((block, index) => ({
    ...measure(pages, block, headingTag, blocks[index + 1]),
    gap: blocks[index - 1]?.type === 'heading' ? GAP_AFTER_HEADING : GAPS[block.type],
    introduces:
      block.type === 'heading' ||
      (block.type === 'paragraph' && ['table', 'figures', 'facts'].includes(blocks[index + 1]?.type ?? '')),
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
