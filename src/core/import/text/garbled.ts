// Text that another program changed before it reached us. PowerShell reads a program's UTF-8 in the console's code
// page, which makes "passwört" into "passw├╢rt", and version 5.1 pipes that on as ASCII: "passw??rt".
import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Notice } from '../../../shared/notice.ts';
import type { SourceFile } from '../source-file.ts';

/** The code pages of Windows programs and consoles. */
const SINGLE_BYTE_PAGES = [1252, 1250, 1251, 1253, 1254, 1257, 437, 850, 852, 857, 866, 775, 737, 862, 720];
const DOUBLE_BYTE_PAGES = [932, 936, 949, 950];
const NOT_ASCII = /\P{ASCII}/u;
/** Russian, Chinese and Korean text, whose ordinary words often look like misread UTF-8 by chance. */
const ORDINARY_WORDS = /^[\p{ASCII}А-я\p{sc=Han}\p{sc=Hangul}]*$/u;

const MISREAD: Notice = {
  code: 'text-misread',
  text: 'Some text seems to have been read in the wrong encoding and saved again, as happens with ">" or a pipe in PowerShell. Such a password or address counts if it matches, and is otherwise not checked. Have the program that exports it write the file itself.',
};
const PIPED_AS_ASCII: Notice = {
  code: 'piped-as-ascii',
  text: 'The piped text is all ASCII, so a "?" in it may stand for a character that PowerShell dropped. A password or address with one counts if it matches, and is otherwise not checked. Name a file instead or, if the pipe changed nothing, give --encoding utf-8.',
};

/** What the text was, if a program read its UTF-8 in a code page. Nothing for text that cannot have come about so. */
export function originalsOf(text: string): string[] {
  if (!NOT_ASCII.test(text)) return [];
  // Windows reads a byte that its code page leaves unassigned as the control character of the same number.
  const parts = text.split(/([\x80-\x9f])/);
  const pages = /[\u3000-\uffff]/.test(text) ? DOUBLE_BYTE_PAGES : SINGLE_BYTE_PAGES;
  return pages.flatMap((page) => {
    const bytes = Buffer.concat(
      parts.map((part, index) => iconv.encode(part, index % 2 ? 'latin1' : `cp${page}`)),
    );
    // iconv-lite writes "?" for a character that the code page lacks.
    const fits = isUtf8(bytes) && bytes.toString().split('?').length === text.split('?').length;
    return fits ? [bytes.toString()] : [];
  });
}

/** `texts` are the file's passwords and addresses. The user's word on the encoding vouches for them. */
export async function garblingNotices(file: SourceFile, texts: string[]): Promise<Notice[]> {
  if (file.encoding !== undefined) return [];
  // PowerShell can put a byte-order mark before its ASCII.
  const mayHaveLost =
    file.piped &&
    texts.some((text) => text.includes('?')) &&
    isAscii(await file.slice(Buffer.byteLength('\uFEFF'), file.size));
  return [...(texts.some(looksMisread) ? [MISREAD] : []), ...(mayHaveLost ? [PIPED_AS_ASCII] : [])];
}

/** Why a miss cannot clear this text, if it cannot. `notices` are those of the file that it came from. */
export function guessIn(
  text: string,
  notices: Notice[],
): 'lost-characters' | 'guessed-encoding' | 'garbled-text' | undefined {
  const has = (wanted: string): boolean => notices.some(({ code }) => code === wanted);
  if (text.includes('?') && has(PIPED_AS_ASCII.code)) return 'garbled-text';
  if (!NOT_ASCII.test(text)) return undefined;
  if (text.includes('\uFFFD') || !text.isWellFormed()) return 'lost-characters';
  if (has('encoding-guessed')) return 'guessed-encoding';
  return has(MISREAD.code) && looksMisread(text) ? 'garbled-text' : undefined;
}

function looksMisread(text: string): boolean {
  return !ORDINARY_WORDS.test(text) && originalsOf(text).length > 0;
}
