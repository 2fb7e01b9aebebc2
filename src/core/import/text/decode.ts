import iconv from 'iconv-lite';
import { UserError } from '../../../shared/errors.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { SourceFile } from '../source-file.ts';

export interface TextEncoding {
  /** The encoding's name, as iconv-lite knows it. */
  name: string;
  notices: Notice[];
}

/** What stands for bytes that could not be decoded, here or by an earlier program. */
const REPLACEMENT = '\uFFFD';
/** Tools that add a byte-order mark without looking leave several, or one that was read as Windows-1252. */
const MARKS = /^(?:\uFEFF|ï»¿)+/;
const HEAD_BYTES = 4096;
/**
 * What the detector chooses from. A few accents cannot tell one-byte code pages apart, so only the
 * commonest is here.
 */
const DETECTED = ['utf-8', 'windows-1252', 'cp932', 'gb18030', 'big5', 'cp949'];

const DAMAGED: Notice = {
  code: 'encoding-damaged',
  text: 'Some characters in the file cannot be decoded, so it was cut short or damaged, or is in another encoding. Export it again, or choose its encoding (--encoding on the command line).',
};

function guessed(name: string): Notice {
  return {
    code: 'encoding-guessed',
    text: `The file is not UTF-8, so its encoding was guessed to be ${name}. A password or address with accented or non-Latin letters counts if it matches, and is otherwise not checked. To have them checked, choose the encoding (--encoding on the command line).`,
  };
}

export function checkEncodingName(name: string): void {
  // iconv-lite also has these two, which turn text into something else.
  if (iconv.encodingExists(name) && !/base\W*64|hex/i.test(name)) return;
  throw new UserError(
    'unknown-encoding',
    'That is not the name of an encoding that is known here.',
    'Give one such as utf-8, utf-16le, windows-1252, windows-1251, macintosh or shift_jis.',
  );
}

/** The encoding that the user chose, or else the detector's answer. Only a Unicode one is more than a guess. */
export async function detectEncoding(file: SourceFile): Promise<TextEncoding> {
  const head = await file.slice(0, HEAD_BYTES);
  // jschardet takes rows of digits in UTF-16 for binary data. iconv-lite finds the byte order.
  const known = file.encoding ?? ['utf-32', 'utf-16'].find((name) => hasAscii(iconv.decode(head, name)));
  if (known) return withDamageNoted(file, known);
  const sample = head.includes(0) ? head : await firstChunkNotUtf8(file);
  if (!sample) return { name: 'utf-8', notices: [] };

  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(sample, { includeEncodings: DETECTED, maxBytes: sample.length });
  if (encoding === null) throw binaryFile();
  return encoding === 'utf-8'
    ? withDamageNoted(file, encoding)
    : { name: encoding, notices: [guessed(encoding)] };
}

export async function decodeText(file: SourceFile): Promise<{ text: string; notices: Notice[] }> {
  const encoding = await detectEncoding(file);
  const parts = await Array.fromAsync(textChunks(file, encoding));
  return { text: parts.join(''), notices: encoding.notices };
}

/** The text as UTF-8 without a byte-order mark. That takes less room than one string of the whole file. */
export async function readUtf8(file: SourceFile): Promise<{ bytes: Buffer; notices: Notice[] }> {
  const { name, notices } = await detectEncoding(file);
  const whole = await file.slice(0, file.size);
  const bytes = name === 'utf-8' ? whole : Buffer.from(iconv.decode(whole, name));
  const marks = MARKS.exec(bytes.toString('utf8', 0, HEAD_BYTES))?.[0] ?? '';
  return { bytes: bytes.subarray(Buffer.byteLength(marks)), notices };
}

/** What cannot be decoded becomes U+FFFD. */
export async function* textChunks(
  file: SourceFile,
  { name }: Pick<TextEncoding, 'name'>,
): AsyncIterable<string> {
  const decoder = iconv.getDecoder(name as iconv.Encoding);
  let [text, isStart] = ['', true];
  const unmarked = (): string => (isStart ? text.replace(MARKS, '') : text);
  for await (const chunk of file.chunks()) {
    text += decoder.write(chunk);
    if (isStart && text.length < HEAD_BYTES) continue;
    yield unmarked();
    [text, isStart] = ['', false];
  }
  text += decoder.end() ?? '';
  yield unmarked();
  // iconv-lite drops the rest of a character that the file ends in, which may be a password's last.
  const unitBytes = Number(/^utf\W?(16|32)/i.exec(name)?.[1] ?? 8) / 8;
  if (file.size % unitBytes > 0) yield REPLACEMENT;
}

/** Whether a decoding is plausible. Separators and digits are ASCII in any language, and a wrong one gives few. */
function hasAscii(text: string): boolean {
  return (text.match(/[\t\r\n -~]/g)?.length ?? 0) > text.length / 10;
}

async function firstChunkNotUtf8(file: SourceFile): Promise<Buffer | undefined> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let latest: Buffer | undefined;
  try {
    for await (latest of file.chunks()) decoder.decode(latest, { stream: true });
    decoder.decode();
    return undefined;
  } catch (error) {
    if (error instanceof UserError) throw error;
    return latest;
  }
}

async function withDamageNoted(file: SourceFile, name: string): Promise<TextEncoding> {
  for await (const text of textChunks(file, { name })) {
    if (text.includes(REPLACEMENT)) return { name, notices: [DAMAGED] };
  }
  return { name, notices: [] };
}

function binaryFile(): UserError {
  return new UserError(
    'binary-file',
    'The file holds binary data, not text in a format that can be read.',
    'Check that it is the right file, or export it again as CSV.',
  );
}
