import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import { damagedJson, MALFORMED, parseRecord, parseText, scanJson } from '../json.ts';
import { MEGABYTE } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { ROW_CHARACTERS } from '../table/row-limits.ts';
import { detectEncoding, readUtf8, textChunks } from '../text/decode.ts';

/** The top-level values of a file: one for a document, and one a line for JSON Lines. */
export interface JsonValues {
  batches(): AsyncIterable<unknown[]>;
  notices: Notice[];
}

/** A document is parsed in one piece. */
const DOCUMENT_BYTES = 100 * MEGABYTE;
const DOCUMENT_CONTAINERS = 4_000_000;
const OPENING = new Set(Buffer.from('{['));
const CLOSING = new Set(Buffer.from('}]'));
const NUMBER_BYTES = new Set(Buffer.from('0123456789.eE+-'));
const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** Whether a file is a JSON document, JSON Lines or neither, by its first lines. Its name says little. */
export async function jsonLayout(file: SourceFile): Promise<'json' | 'json-lines' | undefined> {
  const head = (await file.slice(0, MEGABYTE / 4))
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/^[\s\x80-\xff]+/, '');
  const lines = head
    .split(/[\r\n]+/, 20)
    .map((line) => line.trim())
    .filter(Boolean);
  const isObject = lines.map((line) => /^\{\s*".*\}$/s.test(line) && parseText(line) !== MALFORMED);
  const objects = isObject.filter(Boolean).length;
  if (lines.length > 1 && !head.startsWith('[') && (isObject[0] || objects * 2 >= lines.length))
    return 'json-lines';
  return /^(?:\{\s*["'}]|\[\s*[\d{["\]])/.test(head) ? 'json' : undefined;
}

export async function readJsonDocument(file: SourceFile): Promise<JsonValues> {
  if (file.size > DOCUMENT_BYTES) throw documentTooLarge();
  const { bytes, notices } = await readUtf8(file);
  const document = parseDocument(bytes);
  return {
    async *batches() {
      yield [document];
    },
    notices,
  };
}

export async function readJsonLines(file: SourceFile): Promise<JsonValues> {
  const encoding = await detectEncoding(file);
  return {
    async *batches() {
      let records = 0;
      const parseAll = (lines: string[]): unknown[] =>
        lines
          .filter((line) => line.trim() !== '')
          .map((line) => parseRecord(Buffer.from(line.trim()), ++records, parseDocument));
      let pending = '';
      for await (const chunk of textChunks(file, encoding)) {
        const lines = chunk.split(/[\r\n]/);
        // A line past the limit is cut, which makes it unreadable.
        lines[0] = pending.length > ROW_CHARACTERS ? pending : pending + (lines[0] ?? '');
        pending = lines.pop() ?? '';
        yield parseAll(lines);
      }
      yield parseAll([pending]);
    },
    notices: encoding.notices,
  };
}

/**
 * Values that follow one another, as tools such as jq write them, count as a list. A number that a float would change
 * is put in quotes on the way, since a reviver takes several times as long.
 */
function parseDocument(bytes: Buffer): unknown {
  const pieces: string[] = [];
  let [piece, copied, containers] = ['', 0, 0];

  function quoteNumberBefore(end: number): void {
    while ((bytes[end - 1] ?? Infinity) <= 32) end--;
    let start = end;
    while (NUMBER_BYTES.has(bytes[start - 1] ?? 0)) start--;
    const number = start < end ? bytes.toString('latin1', start, end) : '';
    if (!/.{16}|e/i.test(number) || !NUMBER.test(number)) return;
    piece += `${bytes.toString('utf8', copied, start)}"${number}"`;
    copied = end;
  }

  function endPiece(end: number): void {
    const text = (piece + bytes.toString('utf8', copied, end)).trim();
    if (/[^\0- ]/.test(text)) pieces.push(text);
    [piece, copied] = ['', end];
  }

  const { fault } = scanJson(bytes, (byte, at, depth) => {
    if (!OPENING.has(byte)) quoteNumberBefore(at);
    else if (++containers > DOCUMENT_CONTAINERS) throw documentTooLarge();
    if (depth === 1 && CLOSING.has(byte)) endPiece(at + 1);
  });
  quoteNumberBefore(bytes.length);
  endPiece(bytes.length);
  const values = pieces.map((text) => parseText(text));
  const hasStrayValue = pieces.slice(1).some((text) => !/^[{[]/.test(text));
  if (hasStrayValue || values.includes(MALFORMED)) throw damagedJson(fault);
  return values.length === 1 ? values[0] : values;
}

function documentTooLarge(): UserError {
  return new UserError(
    'too-large',
    `The JSON document is past the limit of ${DOCUMENT_BYTES / MEGABYTE} MB or ${formatCount(DOCUMENT_CONTAINERS)} objects and lists.`,
    'Export it as CSV or JSON Lines, which can be far larger.',
  );
}
