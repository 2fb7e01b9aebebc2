import { isUtf8 } from 'node:buffer';

/** As Windows and browsers have it, with a control character for each of the five bytes that are unassigned. */
const WINDOWS_1252 = new TextDecoder('windows-1252').decode(
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
);

/** What text was before a program read its UTF-8 as Windows-1252 ("cafÃ©"), if it can have come about so. */
export function undoMojibake(text: string): string | undefined {
  if (!/[\xc2-\xf4][^ -~]/.test(text)) return undefined;
  const codes = text.split('').map((character) => WINDOWS_1252.indexOf(character));
  const bytes = Buffer.from(codes);
  return !codes.includes(-1) && isUtf8(bytes) ? bytes.toString('utf8') : undefined;
}
