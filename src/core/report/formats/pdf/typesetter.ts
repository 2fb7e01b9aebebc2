import { leftToRight } from './direction.ts';
import { Typefaces } from './typefaces.ts';

export interface Style {
  size: number;
  colour: string;
  bold?: boolean;
}

export interface Line {
  text: string;
  style: Style;
  width: number;
  height: number;
}

const LEADING = 1.3;
const WORDS = /[^ ]+ *| +/g;
/** An address or a path breaks after its punctuation. */
const WORD_PARTS = /[^/@._-]+[/@._-]* *|[/@._-]+ */g;
const CHARACTERS = /\[U\+[\dA-F]+\]|\P{M}\p{M}{0,8}|\p{M}/gu;

/** Breaks text into lines and draws them, in as many fonts as they need. */
export class Typesetter {
  readonly #doc: PDFKit.PDFDocument;
  readonly #faces: Typefaces;

  constructor(doc: PDFKit.PDFDocument) {
    this.#doc = doc;
    this.#faces = new Typefaces(doc);
  }

  lines(text: string, style: Style, width: number): Line[] {
    const lines: string[] = [];
    let line = '';
    let used = 0;
    const place = (piece: string, finer: RegExp[]): void => {
      const needed = this.#measure(piece.trimEnd(), style);
      const [split, ...finest] = finer;
      if (needed > width && split) {
        for (const part of piece.match(split) ?? []) place(part, finest);
        return;
      }
      if (line !== '' && used + needed > width) {
        lines.push(line);
        line = '';
        used = 0;
      }
      line += piece;
      used += this.#measure(piece, style);
    };
    for (const word of this.#faces.drawable(text).match(WORDS) ?? []) place(word, [WORD_PARTS, CHARACTERS]);
    return [...lines, line].map((whole) => this.#line(whole, style));
  }

  /** Ends in an ellipsis if it does not fit. */
  line(text: string, style: Style, width = Infinity): Line {
    const whole = this.#line(this.#faces.drawable(text), style);
    if (whole.width <= width) return whole;
    let kept = '';
    let used = this.#measure('…', style);
    for (const character of whole.text.match(CHARACTERS) ?? []) {
      used += this.#measure(character, style);
      if (used > width) break;
      kept += character;
    }
    return this.#line(`${kept.trimEnd()}…`, style);
  }

  draw({ text, style, height }: Line, left: number, top: number): void {
    const baseline = top + height / 2 + style.size * 0.36;
    let x = left;
    for (const piece of leftToRight(text)) {
      for (const run of this.#faces.runs(piece, style.bold)) {
        this.#doc.font(run.font, style.size).fillColor(style.colour);
        this.#doc.text(run.text, x, baseline, { lineBreak: false, baseline: 'alphabetic' });
        x += this.#doc.widthOfString(run.text);
      }
    }
  }

  #line(text: string, style: Style): Line {
    return { text, style, width: this.#measure(text.trimEnd(), style), height: style.size * LEADING };
  }

  #measure(text: string, { size, bold }: Style): number {
    let width = 0;
    for (const run of this.#faces.runs(text, bold))
      width += this.#doc.font(run.font, size).widthOfString(run.text);
    return width;
  }
}
