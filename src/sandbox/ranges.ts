// Pwned Passwords' range endpoint, on invented hashes.
import { crc32 } from 'node:zlib';
import { SUFFIX_DIGITS } from '../core/sources/hash-list.ts';
import type { SandboxStore } from './data.ts';
import { errorReply, type SandboxReply, type SandboxRequest } from './endpoints.ts';
import { randomText, seededRandom } from './random.ts';

export const RANGE_PATH = '/range/';

const HEX = '0123456789ABCDEF';
const HEX_BYTES = Buffer.from(HEX);
/** A suffix, a count of one digit and CRLF. */
const LINE = `${'0'.repeat(SUFFIX_DIGITS)}:1\r\n`;

/** A range's invented hashes: in order, evenly spread, and the same for the same prefix. */
function inventedLines(prefix: string, lines: number): string {
  const random = seededRandom(Number.parseInt(prefix, 16));
  const text = Buffer.alloc(lines * LINE.length, LINE);
  for (let line = 0; line < lines; line++) {
    let at = line * LINE.length;
    // Five numbers of seven digits each, of which the first rises from line to line.
    for (let part = 0; part < 5; part++) {
      const digits = (part === 0 ? (line + random()) / lines : random()) * 16 ** 7;
      for (let shift = 24; shift >= 0; shift -= 4) text[at++] = HEX_BYTES[(digits >> shift) & 15] ?? 0;
    }
    text[at + 1] = HEX_BYTES[1 + Math.floor(random() * 9)] ?? 0;
  }
  return text.toString('latin1').trimEnd();
}

function padding(): string[] {
  const length = 10 + Math.floor(Math.random() * 200);
  return Array.from({ length }, () => `${randomText(Math.random, HEX, SUFFIX_DIGITS)}:0`);
}

export function answerRange(
  store: SandboxStore,
  { method, headers }: SandboxRequest,
  path: string,
): SandboxReply {
  const prefix = path.slice(RANGE_PATH.length).toUpperCase();
  if (method !== 'GET') return { ...errorReply(405, 'Use GET.'), headers: { allow: 'GET' } };
  if (!headers['user-agent']) return errorReply(403, 'A User-Agent is required.');
  if (!/^[\dA-F]{5}$/.test(prefix)) return errorReply(400, 'The prefix must be 5 hex characters.');

  const { exposed, linesPerRange } = store.range(prefix);
  let text = inventedLines(prefix, linesPerRange);
  if (exposed.length > 0) text = [...text.split('\r\n'), ...exposed].sort().join('\r\n').trimStart();
  const etag = `W/"0x${crc32(text).toString(16).padStart(15, '0')}"`;
  if (headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
  if (headers['add-padding'] === 'true') text = [text, ...padding()].join('\r\n').trimStart();
  return { status: 200, text, headers: { etag, 'content-type': 'text/plain' } };
}
