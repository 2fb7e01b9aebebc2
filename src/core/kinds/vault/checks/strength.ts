import {
  MatcherBaseClass,
  ZxcvbnFactory,
  type DictionaryMatch,
  type MatchExtended,
  type MatchOptions,
} from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { LEAST_GOOD_STRENGTH, type Weakness } from '../../../../shared/passwords.ts';
import type { Strength } from '../../../store/item-writer.ts';
import type { Unscored } from '../../parsed-input.ts';
import { isCommon } from './common.ts';
import { isPatternless } from './patternless.ts';
import { plainForm, wordIndex, wordsIn } from './word-index.ts';
import { KNOWN_WORDS, SEQUENCES } from './word-lists.ts';

/** The estimator's time grows faster than the length, and this much decides the score. */
const LONGEST_SCORED = 100;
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

/** Hands the estimator the known words of a password, as its own search would. */
class KnownWords extends MatcherBaseClass {
  match({ password }: MatchOptions): DictionaryMatch[] {
    return (
      wordsIn(KNOWN_WORDS, password)
        // Any other is found sooner by guessing its characters.
        .filter(({ start, end, rank }) => rank < 10 ** (end - start))
        .map(({ start, end, rank, subs, reversed }) => ({
          pattern: 'dictionary',
          dictionaryName: 'words',
          i: start,
          j: end - 1,
          token: password.slice(start, end),
          matchedWord: '',
          rank,
          reversed,
          l33t: subs.length > 0,
          subs,
        }))
    );
  }
}

export type Scorer = (password: Unscored) => Strength;

/** A password takes the weakest of its readings and their plain forms. Each distinct password is scored once. */
export function createScorer(): Scorer {
  const estimator = new ZxcvbnFactory(
    {
      dictionary: { diceware: dictionary['diceware-common'], ...SEQUENCES },
      graphs: adjacencyGraphs,
      maxLength: LONGEST_SCORED,
    },
    // Its matches are of the estimator's own kind, and so are scored and explained as those are.
    { knownWords: { Matching: KnownWords, scoring: () => 0, feedback: () => null } },
  );
  const scored = new Map<string, Strength>();

  function score(password: string, context: string[]): Strength {
    const words = wordsUsed(password, context);
    if (words.length === 0 && isPatternless(password)) return STRONGEST;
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
    [...new Set(readings.map((text) => text.slice(0, LONGEST_SCORED)).flatMap(withPlainForm))]
      .map((form) => score(form.slice(0, LONGEST_SCORED), context))
      .reduce((weakest, other) => ((other.strength ?? 0) < (weakest.strength ?? 0) ? other : weakest));
}

function withPlainForm(text: string): string[] {
  const plain = plainForm(text);
  return plain === text || plain === '' ? [text] : [text, plain];
}

/** The entry's own names, whole or word by word, that the password spells in any way that the estimator reads. */
function wordsUsed(password: string, context: string[]): string[] {
  const words = context
    .flatMap((text) => withPlainForm(text.slice(0, LONGEST_CONTEXT).toLowerCase()))
    .flatMap((text) => [text, ...(text.match(/[\p{L}\p{N}]+/gu) ?? [])]);
  const used = wordsIn(wordIndex([{ words }]), password).flatMap(({ rank }) => words[rank - 1] ?? []);
  return [...new Set(used)];
}

function weaknessOf(password: string, sequence: MatchExtended[]): Weakness {
  if (isCommon(password)) return 'common';
  if (sequence.some((match) => match.dictionaryName === 'userInputs')) return 'own-details';
  const [longest] = sequence
    .filter(({ pattern }) => pattern in PATTERN_WEAKNESS)
    .sort((first, second) => second.token.length - first.token.length);
  const isMostOfIt = longest && longest.token.length * 3 >= password.length;
  return (isMostOfIt && PATTERN_WEAKNESS[longest.pattern]) || 'short';
}
