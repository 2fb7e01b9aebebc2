import { readFileSync } from 'node:fs';
import { create } from 'fontkit';
import { codePointOf, escapeControls } from '../../../../shared/escape-text.ts';
import { resourcePath } from '../../../resources.ts';

const REGULAR = 'NotoSans-Regular.ttf';
const BOLD = 'NotoSans-Bold.ttf';
/** Opened only when a name needs them. */
const FALLBACKS = ['DejaVuSans.ttf', 'DroidSansFallbackFull.ttf'];

const PRINTABLE_ASCII = /^[ -~]*$/;
/** A shaper drops these without a trace, even from a font that has them. */
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;
const WITH_MARKS = /\P{M}\p{M}*|\p{M}+/gu;

interface Font {
  hasGlyphForCodePoint(codePoint: number): boolean;
}

/** Decoding a font's tables takes longer than setting a short document, so documents share their fonts. */
const loaded = new Map<string, Font>();

function load(name: string): Font {
  let font = loaded.get(name);
  if (!font) {
    font = create(readFileSync(resourcePath('fonts', name))) as Font;
    loaded.set(name, font);
  }
  return font;
}

export interface Run {
  text: string;
  /** Registered with the document under this name. */
  font: string;
}

/** The library leaves out a character that its font lacks, so every one is given a font here, or spelt out. */
export class Typefaces {
  readonly #doc: PDFKit.PDFDocument;

  constructor(doc: PDFKit.PDFDocument) {
    this.#doc = doc;
    this.#open(REGULAR);
    this.#open(BOLD);
  }

  /** On one line, with a code point such as [U+0E01] for each character that cannot be drawn. */
  drawable(text: string): string {
    if (PRINTABLE_ASCII.test(text)) return text;
    return escapeControls(text)
      .replace(IGNORABLE, codePointOf)
      .replace(/[^ -~]/gu, (character) =>
        this.#fontFor(character, REGULAR) ? character : codePointOf(character),
      );
  }

  /** Takes drawable text. */
  runs(text: string, bold = false): Run[] {
    const preferred = bold ? BOLD : REGULAR;
    if (PRINTABLE_ASCII.test(text)) return [{ text, font: preferred }];
    const runs: Run[] = [];
    for (const cluster of text.match(WITH_MARKS) ?? []) {
      // A mark is placed well only by the font that draws its letter.
      for (const piece of this.#fontFor(cluster, preferred) ? [cluster] : Array.from(cluster)) {
        const font = this.#fontFor(piece, preferred) ?? preferred;
        const last = runs.at(-1);
        if (last?.font === font) last.text += piece;
        else runs.push({ text: piece, font });
      }
    }
    return runs;
  }

  #fontFor(text: string, preferred: string): string | undefined {
    const codePoints = Array.from(text, (character) => character.codePointAt(0) ?? 0);
    return [preferred, REGULAR, ...FALLBACKS].find((name) =>
      codePoints.every((codePoint) => this.#open(name).hasGlyphForCodePoint(codePoint)),
    );
  }

  #open(name: string): Font {
    const font = load(name);
    // The library takes a parsed font, though its types do not say so.
    this.#doc.registerFont(name, font as unknown as Buffer);
    return font;
  }
}
