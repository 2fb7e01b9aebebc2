import { sum } from '../../../../shared/totals.ts';
import { COLOURS } from '../../document/palette.ts';
import { Typesetter, type Line, type Style } from './typesetter.ts';

export type Element = PDFKit.PDFStructureElement;

/** A4, in points. */
export const PAGE = { width: 595.28, height: 841.89, left: 40, top: 58, bottom: 786 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.left;

export const STYLES = {
  title: { size: 23, bold: true, colour: COLOURS.text },
  subtitle: { size: 12, colour: COLOURS.muted },
  section: { size: 14, bold: true, colour: COLOURS.text },
  topic: { size: 11.5, bold: true, colour: COLOURS.text },
  heading: { size: 10, bold: true, colour: COLOURS.text },
  body: { size: 9, colour: COLOURS.text },
  cell: { size: 8, colour: COLOURS.text },
  note: { size: 8, colour: COLOURS.muted },
  small: { size: 7.5, colour: COLOURS.muted },
  label: { size: 7.5, bold: true, colour: COLOURS.muted },
} satisfies Record<string, Style>;

export function heightOf(lines: { height: number }[]): number {
  return sum(lines.map(({ height }) => height));
}

/** The place reached in the document. All that is drawn is either tagged or marked as decoration. */
export class Pages {
  readonly doc: PDFKit.PDFDocument;
  readonly type: Typesetter;
  y = PAGE.top;

  constructor(doc: PDFKit.PDFDocument) {
    this.doc = doc;
    this.type = new Typesetter(doc);
  }

  get count(): number {
    return this.doc.bufferedPageRange().count;
  }

  get room(): number {
    return PAGE.bottom - this.y;
  }

  turn(): void {
    this.doc.addPage();
    this.y = PAGE.top;
  }

  /** Leaves a gap, or turns the page if `height` would not fit after it. */
  reserve(height: number, gap = 0): void {
    if (this.y === PAGE.top) return;
    if (gap + height > this.room) this.turn();
    else this.y += gap;
  }

  element(parent: Element, tag: string, options: { alt?: string; scope?: string } = {}): Element {
    const element = this.doc.struct(tag, options);
    parent.add(element);
    return element;
  }

  content(element: Element, draw: () => void): void {
    element.add(this.doc.markStructureContent('Span'));
    draw();
    this.doc.endMarkedContent();
  }

  decoration(draw: () => void): void {
    this.doc.markContent('Artifact');
    draw();
    this.doc.endMarkedContent();
  }

  rule(y: number, colour = COLOURS.line, left = PAGE.left, width = TEXT_WIDTH): void {
    this.decoration(() => this.doc.rect(left, y - 0.25, width, 0.5).fill(colour));
  }

  /** Draws lines at a fixed place, and returns where they end. */
  put(element: Element, lines: Line[], left: number, top: number): number {
    let y = top;
    this.content(element, () => {
      for (const line of lines) {
        this.type.draw(line, left, y);
        y += line.height;
      }
    });
    return y;
  }

  /** Draws lines from the place reached, over as many pages as they need. */
  flow(element: Element, lines: Line[], left = PAGE.left): void {
    for (const line of lines) {
      this.reserve(line.height);
      this.y = this.put(element, [line], left, this.y);
    }
  }
}
