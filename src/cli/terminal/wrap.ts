import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';

/** The text's width in terminal cells, of which an ideograph takes two and an accent none. */
export function widthOf(text: string): number {
  return stringWidth(text.normalize());
}

/** Breaks at spaces. A word wider than the line stays whole, so that a path can be copied, unless `split` is set. */
export function wrap(text: string, width: number, split = false): string[] {
  return widthOf(text) <= width ? [text] : wrapAnsi(text, width, { hard: split }).split('\n');
}
