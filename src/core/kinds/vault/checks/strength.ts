import { ZxcvbnFactory, type MatchExtended } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { LEAST_GOOD_STRENGTH, type Weakness } from '../../../../shared/passwords.ts';
import type { Strength } from '../../../store/item-writer.ts';
import type { Unscored } from '../../parsed-input.ts';
import { isCommon } from './common.ts';
import { patternlessTest } from './patternless.ts';

/** The estimator's time grows faster than the length, and this much decides the score. */
const LONGEST_SCORED = 100;
const SHORTEST_CONTEXT_WORD = 4;
const LONGEST_CONTEXT = 300;
const STRONGEST: Strength = { strength: 4, weakness: null };

const PATTERN_WEAKNESS: Record<string, Weakness> = {
  dictionary: 'word',
  wordSequence: 'word',
  spatial: 'keyboard',
  repeat: 'repeat',
  sequence: 'sequence',
  date: 'date',
  regex: 'date',
};

export type Scorer = (password: Unscored) => Strength;

/** A password with two readings takes the weaker. Each distinct password is scored once. */
export function createScorer(): Scorer {
  const estimator = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs, maxLength: LONGEST_SCORED });
  const isPatternless = patternlessTest();
  const scored = new Map<string, Strength>();

  function score(password: string, context: string[]): Strength {
    const words = wordsUsed(password, context);
    if (words.length === 0 && isPatternless(password.slice(0, LONGEST_SCORED))) return STRONGEST;
    const key = words.length === 0 ? password : `${password}\0${words.join('\0')}`;
    let result = scored.get(key);
    if (!result) {
      // The estimator's result holds the password, so only these two values leave.
      const { score: strength, sequence } = estimator.check(password, words);
      result = { strength, weakness: strength < LEAST_GOOD_STRENGTH ? weaknessOf(password, sequence) : null };
      scored.set(key, result);
    }
    return result;
  }

  return ({ readings, context }) =>
    readings
      .map((reading) => score(reading, context))
      .reduce((weakest, other) => ((other.strength ?? 0) < (weakest.strength ?? 0) ? other : weakest));
}

/** The entry's own names, whole or word by word, that the password contains. */
function wordsUsed(password: string, context: string[]): string[] {
  const lowered = password.toLowerCase();
  return context
    .map((text) => text.slice(0, LONGEST_CONTEXT).toLowerCase())
    .flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)])
    .filter((word) => word.length >= SHORTEST_CONTEXT_WORD && lowered.includes(word));
}

function weaknessOf(password: string, sequence: MatchExtended[]): Weakness {
  if (isCommon(password)) return 'common';
  if (sequence.some((match) => match.dictionaryName === 'userInputs')) return 'own-details';
  const [longest] = sequence
    .filter(({ pattern }) => pattern in PATTERN_WEAKNESS)
    .sort((first, second) => second.token.length - first.token.length);
  const isMostOfIt = longest && longest.token.length * 3 >= Math.min(password.length, LONGEST_SCORED);
  return (isMostOfIt && PATTERN_WEAKNESS[longest.pattern]) || 'short';
}
