import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import { damagedJson, describeFault, MALFORMED } from '../json.ts';
import { LIMITS, MEGABYTE } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { ROW_CHARACTERS } from '../table/row-limits.ts';
import { decodeText, detectEncoding, textChunks } from '../text/decode.ts';
import { fieldTooLong } from '../refusals.ts';

/** The top-level values of a file: one for a document, and one a line for JSON Lines. */
export interface JsonValues {
  batches(): AsyncIterable<unknown[]>;
  notices: Notice[];
}

/** A document is parsed in one piece. */
const DOCUMENT_BYTES = 100 * MEGABYTE;
const DOCUMENT_CONTAINERS = 4_000_000;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/iy;
const [QUOTE, BACKSLASH, MINUS, ZERO, NINE] = [0x22, 0x5c, 0x2d, 0x30, 0x39];

/** Told from the first lines, since a file's name says little. */
export async function jsonLayout(file: SourceFile): Promise<'json' | 'json-lines' | undefined> {
  const head = (await file.slice(0, MEGABYTE / 4))
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/^[\s\x80-\xff]+/, '');
  const lines = head
    .split(/[\r\n]+/, 20)
    .map((line) => line.trim())
    .filter(Boolean);
  const isObject = lines.map((line) => /^\{\s*".*\}$/s.test(line) && parse(line) !== MALFORMED);
  const objects = isObject.filter(Boolean).length;
  if (lines.length > 1 && !head.startsWith('[') && (isObject[0] || objects * 2 >= lines.length))
    return 'json-lines';
  return /^(?:\{\s*["'}]|\[\s*[\d{["\]])/.test(head) ? 'json' : undefined;
}

export async function readJsonDocument(file: SourceFile): Promise<JsonValues> {
  if (file.size > DOCUMENT_BYTES) throw documentTooLarge();
  const { text, notices } = await decodeText(file);
  if (countOf('{', text) + countOf('[', text) > DOCUMENT_CONTAINERS) throw documentTooLarge();
  let document = parse(text);
  // Tools such as jq write one value after another, each over several lines.
  if (document === MALFORMED) document = parse(`[${text.replace(/(?<=[}\]])[\r\n]+(?=[{[])/g, ',')}]`);
  if (document === MALFORMED) throw damagedJson(describeFault(Buffer.from(text)));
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
        lines.filter((line) => line.trim() !== '').map((line) => parse(line, ++records));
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

/** `record` numbers a line of JSON Lines, for a refusal to name. */
function parse(text: string, record?: number): unknown {
  const exact = withNumbersAsWritten(text, (at) =>
    fieldTooLong(record ? `in record ${record}` : `on line ${countOf('\n', text.slice(0, at)) + 1}`),
  );
  try {
    return JSON.parse(exact.trim());
  } catch {
    return MALFORMED;
  }
}

/**
 * Puts quotes around the numbers that a float would change. A reviver takes several times as long, and the
 * streaming parsers that can keep a number's digits take over twice as long. The same pass finds a value past the limit.
 */
function withNumbersAsWritten(text: string, tooLong: (at: number) => UserError): string {
  let quoted = '';
  let copied = 0;
  for (let at = 0; at < text.length; at++) {
    const start = at;
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) {
        if (text.charCodeAt(at) === BACKSLASH) at++;
      }
    } else if (code === MINUS || (code >= ZERO && code <= NINE)) {
      NUMBER.lastIndex = at;
      const number = NUMBER.exec(text)?.[0] ?? '-';
      if (number.length > 15 || /e/i.test(number)) {
        quoted += `${text.slice(copied, at)}"${number}"`;
        copied = at + number.length;
      }
      at += number.length - 1;
    }
    if (at - start - 1 > LIMITS.fieldBytes) throw tooLong(start);
  }
  return quoted + text.slice(copied);
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function documentTooLarge(): UserError {
  return new UserError(
    'too-large',
    `The JSON document is past the limit of ${DOCUMENT_BYTES / MEGABYTE} MB or ${formatCount(DOCUMENT_CONTAINERS)} objects and lists.`,
    'Export it as CSV or JSON Lines, which can be far larger.',
  );
}
