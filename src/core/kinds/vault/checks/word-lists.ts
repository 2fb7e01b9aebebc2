// The words and names that a guesser tries, in the main languages for which the estimator has lists.
// Working these out takes most of a second, so the build does it, and puts the results in place of this file.
import { Options } from '@zxcvbn-ts/core';
import { dictionary as common } from '@zxcvbn-ts/language-common';
import { dictionary as german } from '@zxcvbn-ts/language-de';
import { dictionary as english } from '@zxcvbn-ts/language-en';
import { dictionary as spanish } from '@zxcvbn-ts/language-es-es';
import { dictionary as french } from '@zxcvbn-ts/language-fr';
import { dictionary as italian } from '@zxcvbn-ts/language-it';
import { dictionary as dutch } from '@zxcvbn-ts/language-nl-be';
import { dictionary as portuguese } from '@zxcvbn-ts/language-pt-br';
import { plainForm, wordIndex } from './word-index.ts';

const options = new Options();
const named = [english, german, spanish, french, italian, dutch, portuguese].flatMap((language) =>
  Object.entries<string[]>(language),
);

/** Such as the months and the numbers, whose words are easily guessed one after another. */
export const SEQUENCES = Object.fromEntries(named.filter(([name]) => options.isWordSequence(name)));
const DICEWARE = common['diceware-common'];

export const KNOWN_WORDS = wordIndex([
  { words: common['passwords-common'] },
  // This list is alphabetical. Its words take half of it to guess, on average.
  { words: DICEWARE, firstRank: DICEWARE.length / 2 },
  ...named.map(([, words]) => ({ words: words.map(plainForm) })),
]);
