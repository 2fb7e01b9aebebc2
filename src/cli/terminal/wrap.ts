import stringWidth from 'string-width';

const PRINTABLE_ASCII = /^[ -~]*$/;
let graphemes: Intl.Segmenter | undefined;

/** In terminal cells, of which an ideograph takes two and an accent none. */
export function widthOf(text: string): number {
  return PRINTABLE_ASCII.test(text) ? text.length : stringWidth(text);
}

/** Breaks at spaces. A word wider than the line stays whole, so that a path can be copied, unless `split` is set. */
export function wrap(text: string, width: number, split = false): string[] {
  if (widthOf(text) <= width) return [text];
  const words = text
    .split(' ')
    .flatMap((word) => (split && widthOf(word) > width ? pieces(word, width) : word));
  return fill(words, width, ' ');
}

function pieces(word: string, width: number): string[] {
  graphemes ??= new Intl.Segmenter();
  return fill(
    Array.from(graphemes.segment(word), ({ segment }) => segment),
    width,
    '',
  );
}

function fill([first = '', ...rest]: string[], width: number, gap: string): string[] {
  const lines: string[] = [];
  let line = first;
  for (const part of rest) {
    if (widthOf(line + gap + part) <= width) {
      line += gap + part;
    } else {
      lines.push(line);
      line = part;
    }
  }
  return [...lines, line];
}
