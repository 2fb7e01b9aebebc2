import { isUtf8 } from 'node:buffer';
import { UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { SourceFile } from '../source-file.ts';
import {
  decodeMixed,
  decodeWindows1252,
  holdsUtf8Run,
  REPLACEMENT,
  unfinishedTail,
  wholeRuns,
} from './utf8.ts';

type WideEncoding = 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be';

export interface TextEncoding {
  /** `mixed` is UTF-8 with stretches of Windows-1252. */
  name: 'utf-8' | 'windows-1252' | 'mixed' | WideEncoding;
  /** The bytes taken up by byte-order marks. */
  start: number;
  notices: Notice[];
}

const HEAD_BYTES = 4096;

/** UTF-32LE comes first because its mark begins with that of UTF-16LE. */
const MARKS: [TextEncoding['name'], Buffer][] = [
  ['utf-32le', Buffer.from([0xff, 0xfe, 0, 0])],
  ['utf-32be', Buffer.from([0, 0, 0xfe, 0xff])],
  ['utf-16le', Buffer.from([0xff, 0xfe])],
  ['utf-16be', Buffer.from([0xfe, 0xff])],
  ['utf-8', Buffer.from('\uFEFF')],
  // A mark that was read as Windows-1252 and saved again.
  ['utf-8', Buffer.from('ï»¿')],
];

const GUESSED: Notice = {
  code: 'encoding-guessed',
  text: 'The file is not UTF-8, so its encoding was guessed to be Windows-1252. If that is wrong, values with accented or non-Latin letters were misread: save the file as UTF-8 and audit it again.',
};
const MIXED: Notice = {
  code: 'encoding-guessed',
  text: 'Only parts of the file are UTF-8, so the encoding of the rest was guessed to be Windows-1252. Values with accented or non-Latin letters may have been misread: export the file again as UTF-8.',
};
const DAMAGED: Notice = {
  code: 'encoding-damaged',
  text: 'The file holds an incomplete character, so it was cut short or damaged. Export it again.',
};

/** Reads the whole file, because the first byte that is not UTF-8 can be anywhere in it. */
export async function detectEncoding(file: SourceFile): Promise<TextEncoding> {
  const head = await file.slice(0, HEAD_BYTES);
  const marks = readMarks(head);
  const body = head.subarray(marks.start);
  const name = marks.name ?? wideEncodingOf(body) ?? 'utf-8';
  if (isBinary(body, name)) {
    throw new UserError(
      'binary-file',
      'The file holds binary data, not text in a format that can be read.',
      'Check that it is the right file. If it is compressed or encrypted, unpack it first, or export it again as CSV.',
    );
  }
  if (name === 'utf-8') return { start: marks.start, ...(await judgeBytes(file, marks.start)) };

  const encoding: TextEncoding = { name, start: marks.start, notices: [] };
  for await (const text of textChunks(file, encoding)) {
    if (text.includes(REPLACEMENT)) return { ...encoding, notices: [DAMAGED] };
  }
  return encoding;
}

export function isGuessed(notices: Notice[]): boolean {
  return notices.some(({ code }) => code === GUESSED.code);
}

export async function decodeText(file: SourceFile): Promise<{ text: string; notices: Notice[] }> {
  const encoding = await detectEncoding(file);
  const parts = await Array.fromAsync(textChunks(file, encoding));
  return { text: parts.join(''), notices: encoding.notices };
}

/** What cannot be decoded becomes U+FFFD, and `encoding.notices` then says so. */
export async function* textChunks(file: SourceFile, { name, start }: TextEncoding): AsyncIterable<string> {
  const chunks = chunksFrom(file, start);
  if (name === 'utf-16le' || name === 'utf-16be') {
    const decoder = new TextDecoder(name, { ignoreBOM: true });
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } else if (name === 'utf-32le' || name === 'utf-32be') {
    let carried: Buffer = Buffer.alloc(0);
    for await (const chunk of chunks) {
      const bytes = Buffer.concat([carried, chunk]);
      carried = bytes.subarray(bytes.length - (bytes.length % 4));
      yield decodeUtf32(bytes, name);
    }
    if (carried.length > 0) yield REPLACEMENT;
  } else {
    for await (const bytes of wholeRuns(chunks)) {
      if (name === 'utf-8') yield bytes.toString('utf8');
      else yield name === 'mixed' ? decodeMixed(bytes) : decodeWindows1252(bytes);
    }
  }
}

/** Tools that add a mark without looking leave several. The last one describes the text. */
function readMarks(head: Buffer): { name?: TextEncoding['name']; start: number } {
  let name: TextEncoding['name'] | undefined;
  for (let start = 0; ;) {
    const found = MARKS.find(([, mark]) => head.subarray(start, start + mark.length).equals(mark));
    if (!found) return { name, start };
    name = found[0];
    start += found[1].length;
  }
}

/** Separators, digits and line ends leave zero bytes at fixed places in a wide encoding, whatever the language. */
function wideEncodingOf(head: Buffer): WideEncoding | undefined {
  const zeroShare = (offset: number, step: number): number =>
    head.filter((byte, index) => byte === 0 && index % step === offset).length / (head.length / step);
  if (zeroShare(3, 4) > 0.9 && zeroShare(2, 4) > 0.6) return 'utf-32le';
  if (zeroShare(0, 4) > 0.9 && zeroShare(1, 4) > 0.6) return 'utf-32be';
  const [even, odd] = [zeroShare(0, 2), zeroShare(1, 2)];
  if (odd > 0.1 && odd > even * 3) return 'utf-16le';
  if (even > 0.1 && even > odd * 3) return 'utf-16be';
  return undefined;
}

function isBinary(head: Buffer, name: TextEncoding['name']): boolean {
  const text =
    name === 'utf-32le' || name === 'utf-32be'
      ? decodeUtf32(head, name)
      : new TextDecoder(name).decode(head, { stream: true });
  if (text.startsWith('%PDF-')) return true;
  const controls = [...text.matchAll(/[^\t\n\r -\uffff]/g)];
  // A password may hold a control character or two, but text does not open with them or abound in them.
  const opensBadly = (controls[0]?.index ?? Infinity) < 8;
  return controls.length > text.length * 0.04 && (opensBadly || text.includes(REPLACEMENT));
}

async function judgeBytes(file: SourceFile, start: number): Promise<Omit<TextEncoding, 'start'>> {
  let holdsUtf8 = start > 0;
  let holdsOther = false;
  let tail = 0;
  for await (const bytes of wholeRuns(chunksFrom(file, start))) {
    // Only the last piece can end inside a character.
    tail = unfinishedTail(bytes);
    const whole = bytes.subarray(0, bytes.length - tail);
    holdsOther ||= !isUtf8(whole);
    holdsUtf8 ||= holdsUtf8Run(whole);
  }
  if (!holdsOther && tail === 0) return { name: 'utf-8', notices: [] };
  // One high byte at the end of otherwise plain ASCII is more likely a last accented letter than a tear.
  if (!holdsOther && (holdsUtf8 || tail > 1)) return { name: 'utf-8', notices: [DAMAGED] };
  return holdsUtf8 ? { name: 'mixed', notices: [MIXED] } : { name: 'windows-1252', notices: [GUESSED] };
}

async function* chunksFrom(file: SourceFile, start: number): AsyncIterable<Buffer> {
  let skip = start;
  for await (const chunk of file.chunks()) {
    yield chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
  }
}

function decodeUtf32(bytes: Buffer, name: 'utf-32le' | 'utf-32be'): string {
  let text = '';
  for (let offset = 0; offset + 4 <= bytes.length; offset += 4) {
    const point = name === 'utf-32le' ? bytes.readUInt32LE(offset) : bytes.readUInt32BE(offset);
    const isCharacter = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
    text += isCharacter ? String.fromCodePoint(point) : REPLACEMENT;
  }
  return text;
}
