// Makes text from a file or a source safe to show in a document, a terminal or a spreadsheet.

/** Characters that steer a reader or reorder its text, and those that XML cannot hold. */
const HIDDEN = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff\ufff9-\ufffb\ufffe\uffff]/gu;
const PRINTABLE_ASCII = /^[ -~]*$/;
/** Where commas are decimal marks, a spreadsheet also starts a cell after a semicolon. */
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

export function codePointOf(character: string): string {
  return `[U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}]`;
}

/** On one line, with each control character spelt out, so that it neither acts nor vanishes. */
export function escapeControls(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return text;
  return text.replace(/\r\n|[\r\n\t]/g, ' ').replace(HIDDEN, codePointOf);
}

/** On one line, with nothing that a spreadsheet would run. */
export function escapeFormula(text: string): string {
  return escapeControls(text).replace(FORMULA_START, "$1'");
}
