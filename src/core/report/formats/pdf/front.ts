import { joined } from '../../../../shared/format.ts';
import type { ReportDocument, Warning } from '../../document/blocks.ts';
import { COLOURS, TONES } from '../../document/palette.ts';
import { measureText } from './blocks.ts';
import { PAGE, STYLES, TEXT_WIDTH, type Element, type Pages } from './pages.ts';

const WARNING_HEIGHT = 17;
const BYLINE_SHARES = [0.34, 0.24, 0.18, 0.24];
const CONTENTS = { pitch: 15, gutter: 20, columns: 3 };

export interface ContentsEntry {
  title: string;
  page: number;
}

/** Long names are cut here, and stand whole under "Scope and sources". */
export function drawTitle(
  pages: Pages,
  parent: Element,
  { title, organisation, byline }: ReportDocument,
): void {
  const { type } = pages;
  pages.y -= 4;
  pages.flow(pages.element(parent, 'H1'), [type.line(title, STYLES.title)]);
  if (organisation)
    pages.flow(pages.element(parent, 'P'), [type.line(organisation, STYLES.subtitle, TEXT_WIDTH)]);
  pages.rule(pages.y + 8);
  const top = pages.y + 14;
  let left = PAGE.left;
  for (const [index, [name, value]] of byline.entries()) {
    const width = (BYLINE_SHARES[index] ?? 0) * TEXT_WIDTH;
    const lines = [type.line(`${name} `, STYLES.small), type.line(value, STYLES.body, width - 8)];
    pages.y = pages.put(pages.element(parent, 'P'), lines, left, top);
    left += width;
  }
  pages.rule((pages.y += 6));
}

/** Leaves room, and returns what fills it once the page numbers are known. */
export function reserveContents(
  pages: Pages,
  parent: Element,
  count: number,
): (entries: ContentsEntry[]) => void {
  const perColumn = Math.ceil(count / CONTENTS.columns);
  const heading = measureText(pages, 'H2', 'Contents', STYLES.topic);
  pages.reserve(heading.lead + 3 + perColumn * CONTENTS.pitch, 16);
  heading.draw(parent);
  const contents = pages.element(parent, 'TOC');
  const page = pages.count - 1;
  const top = pages.y + 3;
  const width = (TEXT_WIDTH + CONTENTS.gutter) / CONTENTS.columns - CONTENTS.gutter;
  pages.y = top + perColumn * CONTENTS.pitch;
  return (entries) => {
    pages.doc.switchToPage(page);
    for (const [index, entry] of entries.entries()) {
      const left = PAGE.left + Math.floor(index / perColumn) * (width + CONTENTS.gutter);
      const y = top + (index % perColumn) * CONTENTS.pitch;
      const item = pages.element(contents, 'TOCI');
      const number = pages.type.line(String(entry.page), STYLES.cell);
      pages.put(item, [pages.type.line(`${entry.title} `, STYLES.cell)], left, y + 2);
      pages.put(item, [number], left + width - number.width, y + 2);
      pages.rule(y + CONTENTS.pitch, COLOURS.line, left, width);
    }
  };
}

/** The warnings, the marking, the running title and the page number, on every page. */
export function drawMargins(
  pages: Pages,
  { warnings, marking, footer, title, organisation }: ReportDocument,
): void {
  const { doc, type } = pages;
  const label = type.line(marking, { ...STYLES.cell, bold: true }, TEXT_WIDTH);
  const name = joined(' · ', [title, organisation]);
  const running = type.line(name, STYLES.small, TEXT_WIDTH - label.width - 12);
  const product = type.line('EXPOSURE AUDIT', { size: 8, bold: true, colour: TONES.accent.ink });
  for (let page = 0; page < pages.count; page++) {
    doc.switchToPage(page);
    pages.rule(PAGE.bottom + 14);
    pages.decoration(() => {
      drawWarnings(pages, warnings);
      type.draw(page > 0 ? running : product, PAGE.left, 37);
      type.draw(label, PAGE.left + TEXT_WIDTH - label.width, 37);
      const number = type.line(`Page ${page + 1} of ${pages.count}`, STYLES.small);
      type.draw(type.line(footer, STYLES.small), PAGE.left, PAGE.bottom + 19);
      type.draw(number, PAGE.left + TEXT_WIDTH - number.width, PAGE.bottom + 19);
    });
  }
}

/** Draws the warnings across the top, clear of the margin that printers leave blank. */
function drawWarnings({ doc, type }: Pages, warnings: Warning[]): void {
  const width = TEXT_WIDTH / warnings.length;
  for (const [index, { word, text, tone }] of warnings.entries()) {
    const left = PAGE.left + index * width;
    const bold = type.line(word, { size: 8.5, bold: true, colour: COLOURS.paper });
    const sentence = type.line(text, { size: 8, colour: COLOURS.paper });
    // Three warnings leave room only for their words.
    const plain = bold.width + sentence.width + 12 < width ? sentence : type.line('', sentence.style);
    const start = left + (width - bold.width - plain.width - 6) / 2;
    doc.rect(left, 14, width, WARNING_HEIGHT).fill(TONES[tone].ink);
    type.draw(bold, start, 16.5);
    type.draw(plain, start + bold.width + 6, 17);
  }
}
