// Recognises most generated passwords, which are sure to get the estimator's top score, far faster than it does.
//
// The estimator cuts a password into patterns and guessed characters. Four pieces or more always reach the top score.
// So do fewer, if the password has 14 characters or more and each pattern is less than a third of it. The cheapest cut
// is then two patterns and six guessed characters, or 3! x 50 x 50 x 10^6 guesses, and the top score begins at 10^10.
import { adjacencyGraphs } from '@zxcvbn-ts/language-common';
import { wordIndex, wordsIn } from './word-index.ts';
import { KNOWN_WORDS, SEQUENCES } from './word-lists.ts';

const LONG_AND_ASCII = /^[ -~]{14,}$/;
/** Finds those of five characters, a third of the shortest password. */
const DATE_OR_REPEAT = /[\d\s/\\_.-]{5}|(..?)\1\1|(.{3,})\2/;
const SEQUENCE_WORDS = wordIndex(Object.values(SEQUENCES).map((words) => ({ words })));
const KEYBOARDS = Object.values<Record<string, (string | null)[]>>(adjacencyGraphs).map(
  (graph) => new Map(Object.entries(graph).map(([key, neighbours]) => [key, neighbours.join('')])),
);

/** Errs only towards `false`, which leaves the password to the estimator. */
export function isPatternless(password: string): boolean {
  if (!LONG_AND_ASCII.test(password)) return false;
  const third = Math.ceil(password.length / 3);
  if (wordsIn(KNOWN_WORDS, password).some(({ start, end }) => end - start >= third)) return false;
  for (let at = 0; at + third <= password.length; at++) if (isRun(password, at, at + third)) return false;
  // Short words make one long pattern, as in "onetwosix".
  return !DATE_OR_REPEAT.test(password) && wordsIn(SEQUENCE_WORDS, password).length < 2;
}

function isRun(text: string, start: number, end: number): boolean {
  const stepAt = (at: number): number => text.charCodeAt(at + 1) - text.charCodeAt(at);
  function everyStep(holds: (at: number) => boolean | undefined): boolean {
    for (let at = start; at < end - 1; at++) if (!holds(at)) return false;
    return true;
  }
  return (
    everyStep((at) => stepAt(at) === stepAt(start)) ||
    KEYBOARDS.some((keys) => everyStep((at) => keys.get(text.charAt(at))?.includes(text.charAt(at + 1))))
  );
}
