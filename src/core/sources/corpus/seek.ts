// Interpolation search in a text file of hashes in order, which also tells a true miss from a damaged or missing part.
import type { Fault } from './messages.ts';
import type { Search } from './corpus.ts';
import { isHole, placeOf } from '../spread.ts';

/** A hash that the file lists, in upper case, and where its line lies. */
export interface Listed extends Span {
  hash: string;
  count: number;
}

export interface Lines {
  listed: Listed[];
  ntlmCount: number;
  damagedAt: number[];
}

export interface OrderedFile {
  size: number;
  density: number;
  /** Lines from all over the file, in order, from which every search starts. */
  landmarks: Listed[];
  /** The lines that lie wholly between two offsets. */
  linesIn(start: number, end: number): Lines;
}

/** The nearest lines seen on each side of the hash. */
interface Bracket {
  below?: Listed;
  above?: Listed;
}

interface Span {
  start: number;
  end: number;
}

const WINDOW = 2048;
/** Read on each side of a miss, so that neighbours that have changed places are noticed. */
const MARGIN = 256;
/** A longer stretch with no hash is damage. It is far more than the padding of any one prefix block. */
const LONGEST_HARMLESS_SPAN = 256 * 1024;
/**
 * Reads that are aimed by interpolation. An even file takes three or four. After these, halving bounds the
 * reads in any file.
 */
const MOST_INTERPOLATIONS = 6;

export function seek(file: OrderedFile, hash: string): Search {
  let bracket = narrowed({}, file.landmarks, hash);
  // Where reads found no hash, as in padding or zeros. The search closes in on it from both sides.
  let hashless: Span | undefined;
  for (let reads = 0; bracket.above?.hash !== hash; reads++) {
    const open = spanBetween(bracket, file);
    if (hashless && (hashless.end <= open.start || hashless.start >= open.end)) hashless = undefined;
    const aim = reads < MOST_INTERPOLATIONS ? shareOfBracket(bracket, hash) : 0.5;
    const window = hashless ? windowBeside(hashless, open) : windowWithin(open, aim);
    if (!window) return checkMiss(file, bracket, hash);

    const { listed } = file.linesIn(window.start, window.end);
    if (!isAscending([bracket.below ?? [], listed, bracket.above ?? []].flat())) {
      return listed.find((line) => line.hash === hash)?.count ?? 'corpus-disorder';
    }
    if (listed.length > 0) bracket = narrowed(bracket, listed, hash);
    else {
      hashless = {
        start: Math.min(window.start, hashless?.start ?? Infinity),
        end: Math.max(window.end, hashless?.end ?? 0),
      };
    }
  }
  return bracket.above.count;
}

export function isAscending(listed: Listed[]): boolean {
  return listed.every(({ hash }, index) => hash >= (listed[index - 1]?.hash ?? ''));
}

/** What the space between two neighbouring lines, or a line and an end of the file, says is missing. */
function gapFault({ below, above }: Bracket, density: number): Fault | undefined {
  if (!isHole((above ? placeOf(above.hash) : 1) - (below ? placeOf(below.hash) : 0), density))
    return undefined;
  if (!above) return 'corpus-cut-off';
  return below ? 'corpus-hole' : 'corpus-starts-late';
}

function narrowed(bracket: Bracket, listed: Listed[], hash: string): Bracket {
  const index = listed.findIndex((line) => line.hash >= hash);
  if (index < 0) return { below: listed.at(-1) ?? bracket.below, above: bracket.above };
  return { below: listed[index - 1] ?? bracket.below, above: listed[index] };
}

function spanBetween({ below, above }: Bracket, file: OrderedFile): Span {
  return { start: below?.end ?? 0, end: above?.start ?? file.size };
}

function shareOfBracket({ below, above }: Bracket, hash: string): number {
  const low = below ? placeOf(below.hash) : 0;
  const high = above ? placeOf(above.hash) : 1;
  return high > low ? (placeOf(hash) - low) / (high - low) : 0.5;
}

function windowWithin(open: Span, share: number): Span | undefined {
  if (open.end - open.start <= WINDOW) return undefined;
  const aimed = Math.round(open.start + (open.end - open.start) * share - WINDOW / 2);
  const start = Math.max(open.start, Math.min(aimed, open.end - WINDOW));
  return { start, end: start + WINDOW };
}

function windowBeside(hashless: Span, open: Span): Span | undefined {
  // The last read on each side reaches into the hashless span, for the line that straddles its edge.
  if (hashless.start > open.start) {
    const last = { start: open.start, end: Math.min(open.end, hashless.start + MARGIN) };
    return windowWithin({ start: open.start, end: hashless.start }, 0.5) ?? last;
  }
  if (hashless.end >= open.end) return undefined;
  const last = { start: Math.max(open.start, hashless.end - MARGIN), end: open.end };
  return windowWithin({ start: hashless.end, end: open.end }, 0.5) ?? last;
}

/** A miss counts only between two sound neighbours that are no further apart than chance allows. */
function checkMiss(file: OrderedFile, bracket: Bracket, hash: string): Search {
  const open = spanBetween(bracket, file);
  if (open.end - open.start > LONGEST_HARMLESS_SPAN) return 'corpus-damaged';
  const { listed, damagedAt } = file.linesIn(
    Math.max(0, open.start - MARGIN),
    Math.min(file.size, open.end + MARGIN),
  );
  const match = listed.find((line) => line.hash === hash);
  if (match) return match.count;
  if (!isAscending(listed)) return 'corpus-disorder';

  const neighbours = narrowed(bracket, listed, hash);
  const between = spanBetween(neighbours, file);
  if (damagedAt.some((offset) => offset >= between.start && offset < between.end)) {
    return neighbours.above ? 'corpus-damaged' : 'corpus-cut-off';
  }
  return gapFault(neighbours, file.density) ?? 0;
}
