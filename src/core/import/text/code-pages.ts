import { isUtf8 } from 'node:buffer';

const WINDOWS_1252 = new TextDecoder('windows-1252').decode(
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
);

/** What Excel's plain "CSV" is on a Mac, and on Windows outside western Europe and the Americas. */
const OTHER_CODE_PAGES = ['macintosh', 'windows-1250', 'windows-1251', 'shift_jis', 'gbk', 'big5', 'euc-kr'];
/** A long run of accented letters, or a sign that western European text seldom holds. */
const UNLIKE_WESTERN_TEXT = /\P{ASCII}{4}|[^\p{ASCII}À-ÿœŒ€£§°¡¿´µ‘’“”–—\xa0]/u;

/** What text was before a program read its UTF-8 as Windows-1252 ("cafÃ©"), if it can have come about so. */
export function undoMojibake(text: string): string | undefined {
  const bytes = /[\xc2-\xf4][^ -~]/.test(text) ? toWindows1252(text) : undefined;
  return bytes && isUtf8(bytes) ? bytes.toString('utf8') : undefined;
}

/** For text that was guessed to be Windows-1252 and does not look it: the same bytes in other code pages. */
export function otherCodePages(text: string): string[] {
  const bytes = UNLIKE_WESTERN_TEXT.test(text) ? toWindows1252(text) : undefined;
  if (!bytes) return [];
  return OTHER_CODE_PAGES.map((name) => new TextDecoder(name).decode(bytes)).filter(
    (reading) => !/[\ufffd\x80-\x9f\p{Co}]/u.test(reading),
  );
}

function toWindows1252(text: string): Buffer | undefined {
  const codes = text.split('').map((character) => WINDOWS_1252.indexOf(character));
  return codes.includes(-1) ? undefined : Buffer.from(codes);
}
