// JSON.parse does the parsing; the scanner here only enforces the limits and finds where values end. The streaming
// parsers (@streamparser/json, stream-json) take several times as long, and stop for good at one bad item.
import { randomUUID } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import { LIMITS } from './limits.ts';
import { fieldTooLong, nestedTooDeeply, tooLarge, tooManyEntries } from './refusals.ts';

/** Stands for a value that is there but cannot be read, so that it is never mistaken for a blank. */
export const MALFORMED = Symbol('malformed');

/** The lists that hold an export's items. They are parsed an item at a time, which keeps memory flat. */
const ITEM_LISTS = new Set(['items', 'records', 'AUTHENTIFIANT']);
/** Ciphertext and embedded attachments, which are not fields. */
const BULK_KEY = 'data';
/** The values parsed in one piece. Far above any export's; it stops `[{},{},...]` from filling memory. */
const MAX_VALUES = 2_000_000;
/** `\u0041` is the longest way to write one byte. */
const MAX_ESCAPED_FIELD = 6 * LIMITS.fieldBytes;

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\,{}[]');
const NOT_JSON = new Set(Buffer.from("/#`'"));
const LINE_FEED = 10;
const CUT_SHORT = 'ends before its data does';

interface Scan {
  /** Where each value at the top of the file ends. */
  ends: number[];
  /** What to say if the file does not parse, since JSON.parse's own message quotes the text. */
  fault: string;
}

/** `depth` counts the bracket itself, and `key` gives the string that came last. */
type Visit = (byte: number, at: number, depth: number, key: () => string) => void;

/**
 * Enforces the limits on fields and nesting, and tells `visit` of each bracket and each comma. A long string under
 * `bulkKey` is no field, and goes to `visit` too.
 */
export function scanJson(bytes: Buffer, visit: Visit, bulkKey?: string): Scan {
  const ends: number[] = [];
  let fault: string | undefined;
  let [depth, previous, numberLength, keyStart, keyEnd] = [0, 0, 0, 0, 0];
  const key = (): string => (keyEnd - keyStart > 20 ? '' : bytes.toString('latin1', keyStart, keyEnd));

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte <= 32) continue;
    if (byte === QUOTE) {
      const end = stringEnd(bytes, at);
      if (end - at > LIMITS.fieldBytes) {
        if (key() === bulkKey) visit(byte, at, depth, key);
        else checkFieldLength(bytes, at, end);
      }
      if (end === bytes.length) throw damagedJson(CUT_SHORT);
      numberLength = 0;
      keyStart = at + 1;
      keyEnd = at = end;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (++depth > LIMITS.nesting) throw nestedTooDeeply();
      visit(byte, at, depth, key);
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (bytes[previous] === COMMA) fault ??= `has a stray comma on line ${lineAt(bytes, previous)}`;
      visit(byte, at, depth, key);
      if (--depth === 0) ends.push(at + 1);
    } else if (byte === COMMA) {
      numberLength = 0;
      visit(byte, at, depth, key);
    } else if (NOT_JSON.has(byte)) fault ??= `has a comment or other stray text on line ${lineAt(bytes, at)}`;
    else if (++numberLength > LIMITS.fieldBytes) throw fieldTooLong(`on line ${lineAt(bytes, at)}`);
    previous = at;
  }
  if (depth !== 0) throw damagedJson(depth > 0 ? CUT_SHORT : 'is not valid');
  return { ends, fault: fault ?? 'is not valid' };
}

/**
 * Parses a vault's UTF-8 JSON within the limits. Item lists, and a list at the top, come back as iterables, not
 * arrays, and an item that does not parse is `MALFORMED`. Long ciphertext comes back as its bytes, uncopied.
 * Objects that follow one another, as command-line tools print them, count as a list.
 */
export function parseJson(bytes: Buffer): unknown {
  const { parts, ends, fault } = findParts(bytes);
  const [first = 0] = ends;
  if (bytes[first - 1] === CLOSE_OBJECT && bytes.includes('{', first)) return parseEach(cutAt(bytes, ends));

  // Each part leaves a placeholder in the outline, and is put back while that is parsed.
  const unplaced = new Map<unknown, Iterable<unknown>>();
  let outline = '';
  let position = 0;
  for (const marks of parts) {
    const placeholder = randomUUID();
    unplaced.set(placeholder, lazyPart(bytes, marks));
    outline += `${bytes.toString('utf8', position, marks[0])}"${placeholder}"`;
    position = (marks.at(-1) ?? 0) + 1;
  }
  outline += bytes.toString('utf8', position);
  const putBack = (_key: string, value: unknown): unknown => {
    const part = unplaced.get(value);
    unplaced.delete(value);
    return part ?? value;
  };
  const document = parseText(outline, parts.length > 0 ? putBack : undefined);
  if (document === MALFORMED) throw damagedJson(fault);
  // Of two lists under one key, JSON.parse keeps only the last.
  if (unplaced.size > 0) throw damagedJson('has two lists of items under one name');
  return document;
}

/** `JSON.parse`, with `MALFORMED` for text that is not JSON. */
export function parseText(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return MALFORMED;
  }
}

/** Each piece as a document of its own, lazily. One that does not parse is `MALFORMED`. */
export function parseEach(pieces: Buffer[]): Iterable<unknown> {
  const records = pieces.filter(isFilled);
  const parse = (record: Buffer, index: number): unknown => parseRecord(record, index + 1, parseJson);
  return { [Symbol.iterator]: () => records.values().map(parse) };
}

/** For one of a file's many documents, whose damage costs no other. */
export function parseRecord(bytes: Buffer, number: number, parse: (bytes: Buffer) => unknown): unknown {
  try {
    return parse(bytes);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error.code === 'damaged-json') return MALFORMED;
    throw error.code === 'field-too-long' ? fieldTooLong(`in record ${number}`) : error;
  }
}

/** The pieces between a scan's `ends`, and whatever follows the last. */
function cutAt(bytes: Buffer, ends: number[]): Buffer[] {
  return [0, ...ends].map((start, index) => bytes.subarray(start, ends[index])).filter(isFilled);
}

function isFilled(piece: Buffer): boolean {
  return piece.some((byte) => byte > 32);
}

/** A part is the positions of an item list's brackets and commas, or of the quotes round long ciphertext. */
function findParts(bytes: Buffer): Scan & { parts: number[][] } {
  const parts: number[][] = [];
  /** The item list that the scan is in. */
  let list: { marks: number[]; depth: number } | undefined;
  let [entries, outlineValues, itemValues] = [0, 0, 0];

  const visit: Visit = (byte, at, depth, key) => {
    if (byte === QUOTE) {
      const end = stringEnd(bytes, at);
      if (depth === 1 && !list && !bytes.subarray(at, end).includes('\\')) parts.push([at, end]);
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (depth === 1) outlineValues = 0;
      if (depth === 1 && entries++ > LIMITS.vaultEntries) throw tooManyEntries();
      if (depth !== list?.depth) return;
      if (byte !== CLOSE_LIST) throw damagedJson(`is not valid near line ${lineAt(bytes, at)}`);
      parts.push([...list.marks, at]);
      list = undefined;
    } else if (byte === COMMA && depth === list?.depth) {
      if (++entries > LIMITS.vaultEntries) throw tooManyEntries();
      list.marks.push(at);
      itemValues = 0;
    } else if ((list ? ++itemValues : ++outlineValues) > MAX_VALUES) throw tooLarge();
    else if (!list && byte === OPEN_LIST && (depth === 1 || ITEM_LISTS.has(key())))
      list = { marks: [at], depth };
  };
  return { ...scanJson(bytes, visit, BULK_KEY), parts };
}

function lazyPart(bytes: Buffer, marks: number[]): Iterable<unknown> {
  const [start = 0, end] = marks;
  if (bytes[start] === QUOTE) return bytes.subarray(start + 1, end);
  return {
    *[Symbol.iterator]() {
      for (let index = 1; index < marks.length; index++) {
        const text = bytes.toString('utf8', (marks[index - 1] ?? 0) + 1, marks[index]);
        if (text.trim() !== '') yield parseText(text);
      }
    },
  };
}

/** The closing quote's position, or the length of a file that has none. */
function stringEnd(bytes: Buffer, start: number): number {
  for (let at = start + 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) return at;
    if (byte === BACKSLASH) at++;
  }
  return bytes.length;
}

function checkFieldLength(bytes: Buffer, start: number, end: number): void {
  const fits =
    end - start - 1 <= MAX_ESCAPED_FIELD &&
    bytes.toString('latin1', start + 1, end).replace(/\\u.{4}|\\./g, '_').length <= LIMITS.fieldBytes;
  if (!fits) throw fieldTooLong(`on line ${lineAt(bytes, start)}`);
}

function lineAt(bytes: Buffer, position: number): number {
  let line = 1;
  for (let at = 0; at < position; at++) if (bytes[at] === LINE_FEED) line++;
  return line;
}

export function damagedJson(fault: string): UserError {
  return new UserError(
    'damaged-json',
    `The JSON file ${fault}: it was cut short or changed after the export.`,
    'Export it again, and let the export or download finish first.',
  );
}
