import bidiFactory from 'bidi-js';

const bidi = bidiFactory();
/** No right-to-left script comes before Hebrew in Unicode. */
const HEBREW_OR_LATER = /[\u0590-\uffff]/;
const WORD_OR_SIGN = /\p{L}[\p{L}\p{M}]*|./gsu;
/** Arabic digits read left to right, but the shaper would turn a run of them round as it does their script. */
const RUN_OR_ARABIC_DIGIT = /[^\u0660-\u0669\u06f0-\u06f9]+|./gs;

/** A line's pieces from left to right. The shaper turns each right-to-left word round, but not their order. */
export function leftToRight(line: string): string[] {
  if (!HEBREW_OR_LATER.test(line)) return [line];
  const embedding = bidi.getEmbeddingLevels(line, 'ltr');
  const pieceAt: string[] = [];
  // Each match is a run of characters on one embedding level. Odd levels read right to left.
  for (const { 0: run, index: start } of String.fromCharCode(...embedding.levels).matchAll(/(.)\1*/gs)) {
    const reversed = run.charCodeAt(0) % 2 === 1;
    const text = line.slice(start, start + run.length);
    for (const { 0: piece, index } of text.matchAll(reversed ? WORD_OR_SIGN : RUN_OR_ARABIC_DIGIT))
      pieceAt[start + index] = (reversed && bidi.getMirroredCharacter(piece)) || piece;
  }
  return bidi.getReorderedIndices(line, embedding).flatMap((index) => pieceAt[index] ?? []);
}
