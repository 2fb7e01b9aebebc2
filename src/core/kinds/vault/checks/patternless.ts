// Recognises most generated passwords, which are sure to get the estimator's top score, far faster than it does.
//
// The estimator cuts a password into patterns and guessed characters. Four pieces or more always reach the top score.
// So do fewer, if the password has 14 characters or more and each pattern is less than a third of it. The cheapest cut
// is then two patterns and six guessed characters, or 3! x 50 x 50 x 10^6 guesses, and the top score begins at 10^10.
import { Options } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';

const LONG_AND_ASCII = /^[ -~]{14,}$/;
/** A word's start that is this long is as rare as need be. */
const LONGEST_SOUGHT = 8;
/** Finds those of five characters, a third of the shortest password. */
const DATE_OR_REPEAT = /[\d\s/\\_.-]{5}|(..?)\1\1|(.{3,})\2/;
const HASH_SLOTS = 2 ** 22;

function extendHash(hash: number, letter: number): number {
  return (Math.imul(hash, 0x9e3779b1) + letter) & (HASH_SLOTS - 1);
}

/** Errs only towards `false`, which leaves the password to the estimator. */
export function patternlessTest(): (password: string) => boolean {
  const mayStartWord = wordStartTest();
  const keyboards = Object.values<Record<string, (string | null)[]>>(adjacencyGraphs).map(
    (graph) => new Map(Object.entries(graph).map(([key, neighbours]) => [key, neighbours.join('')])),
  );

  function mayStartRun(text: string, start: number, end: number): boolean {
    const stepAt = (at: number): number => text.charCodeAt(at + 1) - text.charCodeAt(at);
    function everyStep(holds: (at: number) => boolean | undefined): boolean {
      for (let at = start; at < end - 1; at++) if (!holds(at)) return false;
      return true;
    }
    return (
      everyStep((at) => stepAt(at) === stepAt(start)) ||
      keyboards.some((keys) => everyStep((at) => keys.get(text.charAt(at))?.includes(text.charAt(at + 1))))
    );
  }

  return (password) => {
    if (!LONG_AND_ASCII.test(password)) return false;
    const lowered = password.toLowerCase();
    const reversed = lowered.split('').reverse().join('');
    const length = Math.min(Math.ceil(password.length / 3), LONGEST_SOUGHT);
    for (let at = 0, end = length; end <= password.length; at++, end++) {
      if (mayStartWord(lowered, at, end) || mayStartWord(reversed, at, end) || mayStartRun(password, at, end))
        return false;
    }
    return !DATE_OR_REPEAT.test(password);
  };
}

/** Whether a word of the dictionaries may begin with the characters from `start` to `end`, which may be l33t. */
function wordStartTest(): (text: string, start: number, end: number) => boolean {
  const starts = new Uint8Array(HASH_SLOTS);
  for (const word of Object.values(dictionary)
    .values()
    .flatMap((words) => words)) {
    for (let at = 0, hash = 0; at < Math.min(word.length, LONGEST_SOUGHT); at++) {
      hash = extendHash(hash, word.charCodeAt(at));
      starts[hash] = 1;
    }
  }
  const substitutions = Map.groupBy(
    Object.entries(new Options().l33tTable).flatMap(([letter, forms]) =>
      forms.map((form) => ({ form, letter: letter.charCodeAt(0) })),
    ),
    ({ form }) => form.charCodeAt(0),
  );

  function reaches(text: string, at: number, end: number, hash: number): boolean {
    if (!starts[hash]) return false;
    return at >= end || continues(text, at, end, hash);
  }

  function continues(text: string, at: number, end: number, hash: number): boolean {
    const code = text.charCodeAt(at);
    if (reaches(text, at + 1, end, extendHash(hash, code))) return true;
    for (const { form, letter } of substitutions.get(code) ?? []) {
      if (text.startsWith(form, at) && reaches(text, at + form.length, end, extendHash(hash, letter)))
        return true;
    }
    return false;
  }

  return (text, start, end) => continues(text, start, end, 0);
}
