import { isAscii, isUtf8 } from 'node:buffer';

export const REPLACEMENT = '\uFFFD';

const NON_ASCII_RUN = /[\x80-\xff]+/g;
const LONGEST_RUN_KEPT_WHOLE = 64 * 1024;

/** How many bytes at the end begin a UTF-8 character without finishing it. */
export function unfinishedTail(bytes: Buffer): number {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const byte = bytes.readUInt8(bytes.length - count);
    if (byte < 0x80 || byte > 0xf4) return 0;
    if (byte >= 0xc2) return count < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? count : 0;
  }
  return 0;
}

/** The same bytes, cut so that a run of non-ASCII bytes stays in one piece, and a character always does. */
export async function* wholeRuns(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let carried: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = carried.length > 0 ? Buffer.concat([carried, chunk]) : chunk;
    let cut = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    if (bytes.length - cut > LONGEST_RUN_KEPT_WHOLE) cut = bytes.length - unfinishedTail(bytes);
    if (cut > 0) yield bytes.subarray(0, cut);
    carried = bytes.subarray(cut);
  }
  if (carried.length > 0) yield carried;
}

export function holdsUtf8Run(bytes: Buffer): boolean {
  if (isAscii(bytes)) return false;
  for (const [run] of bytes.toString('latin1').matchAll(NON_ASCII_RUN)) {
    if (isUtf8Run(run)) return true;
  }
  return false;
}

export function decodeWindows1252(bytes: Buffer): string {
  // The code page leaves five bytes unassigned. They show that the guess is wrong for this text.
  return new TextDecoder('windows-1252').decode(bytes).replace(/[\x80-\x9f]/g, REPLACEMENT);
}

/** Each run of non-ASCII bytes as UTF-8 where it can be, and as Windows-1252 where it cannot. */
export function decodeMixed(bytes: Buffer): string {
  return bytes.toString('latin1').replace(NON_ASCII_RUN, (run) => {
    const runBytes = Buffer.from(run, 'latin1');
    return isUtf8Run(run) ? runBytes.toString('utf8') : decodeWindows1252(runBytes);
  });
}

/** "ß" before a sign, as in "Spaß§", happens to be the UTF-8 of a letter in a rare script. */
function isUtf8Run(run: string): boolean {
  return run.length > 1 && !run.startsWith('ß') && isUtf8(Buffer.from(run, 'latin1'));
}
