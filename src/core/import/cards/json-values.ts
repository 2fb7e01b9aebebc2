import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import { cutAt, damagedJson, MALFORMED, parseRecord, parseText, scanJson } from '../json.ts';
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
/** The start of a number that a float may change: a long one, or one with an exponent. */
const INEXACT_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{15}|[\d.]{1,15}e)/i;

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

/** Values that follow one another, as tools such as jq write them, count as a list. */
function parseDocument(bytes: Buffer): unknown {
  let containers = 0;
  const { ends, fault } = scanJson(bytes, (byte) => {
    if (OPENING.has(byte) && ++containers > DOCUMENT_CONTAINERS) throw documentTooLarge();
  });
  const values = cutAt(bytes, ends).map((piece) => withNumbersAsWritten(piece.toString()));
  if (values.includes(MALFORMED)) throw damagedJson(fault);
  return values.length === 1 ? values[0] : values;
}

/** A reviver slows parsing severalfold, so it is used only on text that may need it. */
function withNumbersAsWritten(text: string): unknown {
  if (!INEXACT_NUMBER.test(text)) return parseText(text);
  return parseText(text, (_key, value, { source = '' } = {}) =>
    typeof value === 'number' && /.{16}|e/i.test(source) ? source : value,
  );
}

function documentTooLarge(): UserError {
  return new UserError(
    'too-large',
    `The JSON document is past the limit of ${DOCUMENT_BYTES / MEGABYTE} MB or ${formatCount(DOCUMENT_CONTAINERS)} objects and lists.`,
    'Export it as CSV or JSON Lines, which can be far larger.',
  );
}
