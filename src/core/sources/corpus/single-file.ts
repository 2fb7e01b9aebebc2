import { closeSync, openSync, readSync } from 'node:fs';
import type { UserError } from '../../../shared/errors.ts';
import { sum } from '../../../shared/totals.ts';
import { HashList } from '../hash-list.ts';
import { refusal, type Fault } from './messages.ts';
import { isAscending, seek, type Lines, type OrderedFile } from './seek.ts';
import type { LayoutReader } from './corpus.ts';
import { densityOf, FEWEST_TO_JUDGE, gapsBetween, isHole, placeOf } from '../spread.ts';

const LF = 10;
const SAMPLES = 64;
const SAMPLE_BYTES = 4096;
/** A read loses about this much to the lines that it cuts. */
const LINE_BYTES = 44;
/** Zip, gzip, 7z, xz, bzip2 and Zstandard, in hex. */
const ARCHIVE = /^(?:504b0304|1f8b|377abcaf|fd377a58|425a68|28b52ffd)/;

interface SingleFile extends LayoutReader {
  /** How many hashes it would hold with no holes. */
  density: number;
}

export function openSingleFile(path: string, size: number): SingleFile {
  const descriptor = openSync(path, 'r');
  try {
    return { ...summarise(descriptor, size), close: () => closeSync(descriptor) };
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

function summarise(descriptor: number, size: number): Omit<SingleFile, 'close'> {
  const hashes = new HashList();
  const linesIn = (start: number, end: number): Lines => {
    // The byte before shows whether `start` begins a line.
    const from = Math.max(0, start - 1);
    const text = readBytes(descriptor, from, end);
    if (text.length < end - from) throw new RangeError('The corpus has shrunk since it was opened.');
    const first = start === 0 ? 0 : text.indexOf(LF) + 1 || text.length;
    const last = end === size ? text.length : text.lastIndexOf(LF) + 1;
    return linesOf(hashes.read(text.subarray(first, last)), from + first);
  };
  const isSmall = size <= SAMPLES * SAMPLE_BYTES;
  const samples = isSmall
    ? [linesIn(0, size)]
    : Array.from({ length: SAMPLES }, (_, index) => {
        const start = Math.round(((size - SAMPLE_BYTES) * index) / (SAMPLES - 1));
        return linesIn(start, start + SAMPLE_BYTES);
      });
  const listed = samples.flatMap((sample) => sample.listed);
  const damagedCount = sum(samples.map(({ damagedAt }) => damagedAt.length));
  if (sum(samples.map(({ ntlmCount }) => ntlmCount)) > listed.length) throw refusal('corpus-ntlm');
  if (listed.length === 0 || damagedCount > listed.length)
    throw notACorpus(readBytes(descriptor, 0, SAMPLE_BYTES));
  if (!isAscending(listed)) throw refusal('corpus-unordered');

  const gaps = samples.flatMap((sample) => gapsBetween(sample.listed.map(({ hash }) => placeOf(hash))));
  const file: OrderedFile = {
    size,
    density: densityOf(gaps),
    landmarks: samples.flatMap((sample) => sample.listed.slice(0, 1)),
    linesIn,
  };
  const sampledShare = isSmall ? 1 : (SAMPLES * (SAMPLE_BYTES - LINE_BYTES)) / size;
  const estimatedHashes = Math.round(listed.length / sampledShare);
  if (listed.length < FEWEST_TO_JUDGE && isSmall) {
    const search = (hash: string): number | Fault =>
      listed.find((line) => line.hash === hash)?.count ?? 'corpus-too-few';
    return { estimatedHashes, density: Infinity, faults: ['corpus-too-few'], search };
  }

  const faults = [seek(file, '0'.repeat(40)), seek(file, 'F'.repeat(40))].filter(
    (end) => typeof end === 'string',
  );
  if (gaps.some((gap) => isHole(gap, file.density))) faults.push('corpus-hole');
  if (damagedCount > 0 && faults.length === 0) faults.push('corpus-damaged');
  return { estimatedHashes, density: file.density, faults, search: (hash) => seek(file, hash) };
}

function notACorpus(head: Buffer): UserError {
  if (ARCHIVE.test(head.toString('hex', 0, 4))) return refusal('corpus-archive');
  const { size, damagedAt } = new HashList().read(head, 0);
  if (size > damagedAt.length) return refusal('corpus-prefix-file');
  return refusal(damagedAt.length === 0 ? 'corpus-empty' : 'not-a-corpus');
}

/** `offset` is where the list's text starts in the file. */
function linesOf(hashes: HashList, offset: number): Lines {
  const { size, text, counts, offsets, ntlmCount, damagedAt } = hashes;
  const listed = Array.from({ length: size }, (_, index) => ({
    hash: hashes.hashAt(index),
    count: counts[index] ?? 0,
    start: offset + text.lastIndexOf(LF, offsets[index]) + 1,
    end: offset + (text.indexOf(LF, offsets[index]) + 1 || text.length),
  }));
  return { listed, ntlmCount, damagedAt: damagedAt.map((at) => offset + at) };
}

export function readBytes(descriptor: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
}
