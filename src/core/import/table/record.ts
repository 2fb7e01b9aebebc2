/** How one file writes its rows. */
export interface Dialect {
  /** One character, or empty in a file of one column. */
  separator: string;
  /** A space follows every separator and belongs to it. */
  padded?: boolean;
  /** The usual number of cells, once it is known. */
  width?: number;
  /** Every row from the header on has that many, so a shorter last one was cut off. */
  uniform?: boolean;
  /** For exporters that may write `\"` and `\\` inside quotes: whether that reading is the likelier one. */
  backslashes?: 'likely' | 'possible';
}

export interface ParsedRecord {
  cells: string[];
  /** The index of its line end, or the length of the text. */
  end: number;
  /** A quoted field is not closed as it should be. The record then stops at the end of that field's first line. */
  broken?: boolean;
  /** The search for a closing quote reached the end of the text, so more text may mend the record. */
  ranOut?: boolean;
  otherReading?: string[];
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LF = 0x0a;
const CR = 0x0d;
export const LINE_END = /\r\n|\r|\n/;

/** Reads the record that begins at `start`. */
export function parseRecord(text: string, start: number, dialect: Dialect): ParsedRecord {
  const plain = parseFields(text, start, dialect, false);
  const record =
    dialect.backslashes && (plain.broken || text.slice(start, plain.end).includes('\\'))
      ? likelierOf(plain, parseFields(text, start, dialect, true), dialect)
      : plain;
  return record.cells.length === 1 && !record.broken ? unwrapped(record, dialect) : record;
}

export function splitLine(line: string, { separator, padded }: Dialect): string[] {
  if (separator === '') return [line];
  // This runs for every row, and on short lines it is quicker than `split`.
  const cells: string[] = [];
  let start = 0;
  for (let end; (end = line.indexOf(separator, start)) >= 0; start = end + 1)
    cells.push(line.slice(start, end));
  cells.push(line.slice(start));
  return padded ? cells.map((cell, index) => (index > 0 ? cell.replace(/^ /, '') : cell)) : cells;
}

function parseFields(text: string, start: number, dialect: Dialect, escapes: boolean): ParsedRecord {
  const separator = dialect.separator === '' ? LF : dialect.separator.charCodeAt(0);
  const endsField = (index: number): boolean => {
    const code = text.charCodeAt(index);
    return code === separator || code === LF || code === CR || index >= text.length;
  };
  const cells: string[] = [];
  for (let at = start; ;) {
    let end = at;
    if (text.charCodeAt(at) === QUOTE) {
      const close = escapes ? closingQuoteWithEscapes(text, at) : closingQuote(text, at);
      end = close < 0 ? text.length : afterTrailingSpaces(text, close + 1);
      if (close < 0 || !endsField(end)) return { ...brokenFrom(text, at, cells, dialect), ranOut: close < 0 };
      cells.push(unescape(text.slice(at + 1, close), escapes));
    } else {
      // A quote inside an unquoted field can only be itself.
      while (!endsField(end)) end++;
      cells.push(text.slice(at, end));
    }
    if (text[end] !== dialect.separator) return { cells, end };
    at = dialect.padded && text[end + 1] === ' ' ? end + 2 : end + 1;
  }
}

/** A spreadsheet that took a line for one cell puts quotes around it, if it has quotes inside. */
function unwrapped(record: ParsedRecord, dialect: Dialect): ParsedRecord {
  const [line = ''] = record.cells;
  const { cells, end, broken } = parseFields(line, 0, dialect, false);
  const isRow = !broken && end === line.length && line.includes('"') && cells.length === dialect.width;
  return isRow && dialect.separator !== '' ? { ...record, cells } : record;
}

function closingQuote(text: string, open: number): number {
  let quote = text.indexOf('"', open + 1);
  while (quote >= 0 && text.charCodeAt(quote + 1) === QUOTE) quote = text.indexOf('"', quote + 2);
  return quote;
}

function closingQuoteWithEscapes(text: string, open: number): number {
  for (let index = open + 1; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === BACKSLASH || (code === QUOTE && text.charCodeAt(index + 1) === QUOTE)) index++;
    else if (code === QUOTE) return index;
  }
  return -1;
}

/** Editors leave spaces at the ends of lines. After a closing quote they are no part of the value. */
function afterTrailingSpaces(text: string, from: number): number {
  let index = from;
  while (text[index] === ' ') index++;
  return index >= text.length || text[index] === '\n' || text[index] === '\r' ? index : from;
}

function unescape(quoted: string, escapes: boolean): string {
  if (escapes) return quoted.replace(/\\[\\"]|""/g, (pair) => pair.charAt(1));
  return quoted.includes('"') ? quoted.replaceAll('""', '"') : quoted;
}

function brokenFrom(text: string, at: number, cells: string[], dialect: Dialect): ParsedRecord {
  let end = at;
  while (end < text.length && text.charCodeAt(end) !== LF && text.charCodeAt(end) !== CR) end++;
  return { cells: cells.concat(splitLine(text.slice(at, end), dialect)), end, broken: true };
}

function likelierOf(plain: ParsedRecord, escaped: ParsedRecord, dialect: Dialect): ParsedRecord {
  const merit = ({ broken, cells }: ParsedRecord): number =>
    broken ? 0 : cells.length === dialect.width ? 2 : 1;
  const [first, second] = dialect.backslashes === 'likely' ? [escaped, plain] : [plain, escaped];
  const ranOut = first.ranOut || second.ranOut;
  if (merit(second) > merit(first)) return { ...second, ranOut };
  const bothFit = !second.broken && second.end === first.end && second.cells.length === first.cells.length;
  return { ...first, ranOut, otherReading: bothFit ? second.cells : undefined };
}
