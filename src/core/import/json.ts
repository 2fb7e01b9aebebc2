// JSON.parse does the parsing; the scanner here only enforces the limits and cuts a file into items. The streaming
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
const NOT_JSON = Buffer.from("/#`'");
const LINE_FEED = 10;

/**
 * Parses UTF-8 JSON within the limits. Item lists, and a list at the top, come back as iterables, not arrays,
 * and an item that does not parse is `MALFORMED`. Long ciphertext comes back as its bytes, uncopied.
 * Objects that follow one another, as command-line tools print them, count as a list.
 */
export function parseJson(bytes: Buffer): unknown {
  const scanned = scan(bytes);
  if (scanned === 'several') return parseEach(splitValues(bytes));
  const parts = new Map<unknown, Iterable<unknown>>();
  let outline = '';
  let position = 0;
  for (const marks of scanned) {
    const placeholder = randomUUID();
    parts.set(placeholder, setAside(bytes, marks));
    outline += `${bytes.toString('utf8', position, marks[0])}"${placeholder}"`;
    position = (marks.at(-1) ?? 0) + 1;
  }
  outline += bytes.toString('utf8', position);

  let placed = 0;
  const placePart = (_key: string, value: unknown): unknown => {
    if (parts.has(value)) placed++;
    return parts.get(value) ?? value;
  };
  let document: unknown;
  try {
    document = JSON.parse(outline, parts.size === 0 ? undefined : placePart);
  } catch {
    throw damagedJson(describeFault(bytes));
  }
  // Of two lists under one key, JSON.parse keeps only the last.
  if (placed < parts.size) throw damagedJson('has two lists of items under one name');
  return document;
}

/** Each piece as a document of its own, lazily. One that does not parse is `MALFORMED`. */
export function parseEach(pieces: Buffer[]): Iterable<unknown> {
  const records = pieces.filter((piece) => piece.some((byte) => byte > 32));
  return { [Symbol.iterator]: () => records.values().map(parseRecord) };
}

function parseRecord(bytes: Buffer, index: number): unknown {
  try {
    return parseJson(bytes);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error.code === 'damaged-json') return MALFORMED;
    throw error.code === 'field-too-long' ? fieldTooLong(`in record ${index + 1}`) : error;
  }
}

/** Cuts after each value at the top. What is left at the end is the last piece. */
function splitValues(bytes: Buffer): Buffer[] {
  const pieces: Buffer[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = stringEnd(bytes, at);
    else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
    else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth === 0) {
      if (pieces.push(bytes.subarray(start, at + 1)) > LIMITS.vaultEntries) throw tooManyEntries();
      start = at + 1;
    }
  }
  // A stream that stops early has lost an unknown number of items.
  if (depth !== 0) throw damagedJson('ends before its data does');
  return [...pieces, bytes.subarray(start)];
}

function setAside(bytes: Buffer, marks: number[]): Iterable<unknown> {
  const [start = 0, end] = marks;
  if (bytes[start] === QUOTE) return bytes.subarray(start + 1, end);
  return { [Symbol.iterator]: () => parseItems(bytes, marks) };
}

/** JSON.parse's own message quotes the text, so the faults that hand editing leaves are looked for here. */
export function describeFault(bytes: Buffer): string {
  let previous = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte <= 32) continue;
    if (byte === QUOTE) at = stringEnd(bytes, at);
    else if (NOT_JSON.includes(byte)) return `has a comment or other stray text on line ${lineAt(bytes, at)}`;
    else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && bytes[previous] === COMMA) {
      return `has a stray comma on line ${lineAt(bytes, previous)}`;
    }
    previous = at;
  }
  return 'is not valid';
}

function* parseItems(bytes: Buffer, marks: number[]): Generator<unknown> {
  for (let index = 1; index < marks.length; index++) {
    const text = bytes.toString('utf8', (marks[index - 1] ?? 0) + 1, marks[index]);
    if (text.trim() === '') continue;
    let item: unknown;
    try {
      item = JSON.parse(text);
    } catch {
      item = MALFORMED;
    }
    yield item;
  }
}

/**
 * Enforces the limits, and gives the positions of the brackets and commas of each item list, and of the
 * quotes round long ciphertext.
 */
function scan(bytes: Buffer): number[][] | 'several' {
  const parts: number[][] = [];
  let marks: number[] | undefined;
  let [depth, listDepth, items, commas, outlineValues, itemValues, keyStart, keyEnd] = [
    0, 0, 0, 0, 0, 0, 0, 0,
  ];

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte <= 32) continue;
    if (byte === QUOTE) {
      const end = stringEnd(bytes, at);
      if (end - at > LIMITS.fieldBytes) {
        if (lastKey(bytes, keyStart, keyEnd) !== BULK_KEY) checkFieldLength(bytes, at, end);
        else if (depth === 1 && !marks && !bytes.subarray(at, end).includes('\\')) parts.push([at, end]);
      }
      keyStart = at + 1;
      keyEnd = at = end;
    } else if (byte === COMMA) {
      if (marks && depth === listDepth) {
        marks.push(at);
        itemValues = 0;
        if (++commas > LIMITS.vaultEntries) throw tooManyEntries();
      } else if ((marks ? ++itemValues : ++outlineValues) > MAX_VALUES) throw tooLarge();
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (marks && depth === listDepth && ++items > LIMITS.vaultEntries) throw tooManyEntries();
      if (++depth > LIMITS.nesting) throw nestedTooDeeply();
      if ((marks ? ++itemValues : ++outlineValues) > MAX_VALUES) throw tooLarge();
      if (!marks && byte === OPEN_LIST && (depth === 1 || ITEM_LISTS.has(lastKey(bytes, keyStart, keyEnd)))) {
        marks = [at];
        listDepth = depth;
      }
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (marks && depth === listDepth) {
        if (byte !== CLOSE_LIST) throw damagedJson(`is not valid near line ${lineAt(bytes, at)}`);
        marks.push(at);
        parts.push(marks);
        marks = undefined;
      }
      if (--depth === 0 && byte === CLOSE_OBJECT && bytes.includes('{', at)) return 'several';
    }
  }
  if (depth > 0) throw damagedJson('ends before its data does');
  return parts;
}

function stringEnd(bytes: Buffer, start: number): number {
  for (let at = start + 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) return at;
    if (byte === BACKSLASH) at++;
  }
  throw damagedJson('ends before its data does');
}

/** The string last seen, which before a value is its key. */
function lastKey(bytes: Buffer, start: number, end: number): string {
  return end - start > 20 ? '' : bytes.toString('latin1', start, end);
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
