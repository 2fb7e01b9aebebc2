const LETTER = String.raw`[[\p{Script_Extensions=Hebrew}\p{Script_Extensions=Arabic}\p{Script=Nko}]&&\p{L}]`;
const WORD = `(?:${LETTER}\\p{M}*)+`;
const NUMBER = String.raw`\d+(?:[.,:\/\-]\d+)*`;
/** From a right-to-left word to the last such word, or number after one, before other letters. */
const PHRASE = new RegExp(`(${WORD}(?:[^\\p{L}\\d]*(?:${WORD}|${NUMBER}))*)`, 'v');
const PIECES = new RegExp(`${WORD}|${NUMBER}|[\\u0660-\\u0669\\u06f0-\\u06f9]+|.`, 'gv');
/** They read left to right, but the shaper would turn them round as it does their script. */
const ARABIC_DIGIT = /([\u0660-\u0669\u06f0-\u06f9])/;
const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[', '<': '>', '>': '<' };

/** A line's pieces from left to right. The shaper turns each right-to-left word round, but not their order. */
export function leftToRight(line: string): string[] {
  return line
    .split(PHRASE)
    .flatMap((part, index) =>
      index % 2 === 0
        ? [part]
        : (part.match(PIECES) ?? []).map((piece) => MIRRORED[piece] ?? piece).reverse(),
    )
    .flatMap((piece) => piece.split(ARABIC_DIGIT))
    .filter((piece) => piece !== '');
}
