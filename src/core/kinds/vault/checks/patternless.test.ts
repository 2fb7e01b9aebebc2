import { Options, ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary as common } from '@zxcvbn-ts/language-common';
import { dictionary as german } from '@zxcvbn-ts/language-de';
import { dictionary as english } from '@zxcvbn-ts/language-en';
import { dictionary as spanish } from '@zxcvbn-ts/language-es-es';
import { dictionary as french } from '@zxcvbn-ts/language-fr';
import { dictionary as italian } from '@zxcvbn-ts/language-it';
import { dictionary as dutch } from '@zxcvbn-ts/language-nl-be';
import { dictionary as portuguese } from '@zxcvbn-ts/language-pt-br';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPatternless } from './patternless.ts';
import { createScorer } from './strength.ts';
import { plainForm } from './word-index.ts';
import { SEQUENCES } from './word-lists.ts';

/** The estimator with every list as its own, which is slow and is what the shortcuts must agree with. */
const lists = [english, german, spanish, french, italian, dutch, portuguese]
  .flatMap((language) => Object.values<string[]>(language))
  .map((words) => {
    // Where a list repeats a word, the estimator takes its last rank.
    const seen = new Set<string>();
    return words.map(plainForm).map((word) => (seen.has(word) ? '' : (seen.add(word), word)));
  });
const dictionary = { ...common, ...SEQUENCES, ...Object.fromEntries(lists.entries()) };
const estimator = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs, maxLength: 100 });
const { l33tTable } = new Options();

const random = (minLength: number, maxLength: number) =>
  fc.string({ unit: 'grapheme-ascii', minLength, maxLength, size: 'max' });
const word = fc
  .constantFrom(...Object.values(dictionary))
  .chain((words) => fc.nat(words.length - 1).map((rank) => plainForm(words[rank] ?? '')));
const choices = fc.array(fc.nat(11), { minLength: 12, maxLength: 12 });
const walk = fc.tuple(fc.constantFrom(...Object.values(adjacencyGraphs)), choices).map(([graph, turns]) => {
  let keys = '5';
  for (const turn of turns.slice(turns[0])) {
    const neighbours = (graph as Record<string, (string | null)[]>)[keys.slice(-1)]?.join('') ?? '';
    keys += neighbours.charAt(turn % neighbours.length);
  }
  return keys;
});
const piece = fc.oneof(
  random(1, 6),
  word,
  word.map((text) => text.toUpperCase()),
  word.map((text) => text.split('').reverse().join('')),
  fc
    .tuple(word, choices)
    .map(([text, picks]) =>
      text.replace(/./g, (letter, at) => l33tTable[letter]?.[(picks[at] ?? 0) % 6] ?? letter),
    ),
  walk,
  fc.tuple(random(1, 7), fc.integer({ min: 2, max: 8 })).map(([text, times]) => text.repeat(times)),
  fc
    .tuple(fc.integer({ min: 70, max: 85 }), fc.integer({ min: -5, max: 5 }), fc.integer({ min: 3, max: 8 }))
    .map(([first, step, length]) =>
      String.fromCharCode(...Array.from({ length }, (_, at) => first + step * at)),
    ),
  fc.stringMatching(/^(1[0-2][ /_.-]?[12][1-8][ /_.-]?(19|20)?[0-2]\d|1\.2\.1999|[ ,;:|_.-])$/),
);
const password = fc.array(piece, { minLength: 2, maxLength: 4 }).map((pieces) => pieces.join(''));

test('a score is the estimator’s own, whether or not it was asked', () => {
  const score = createScorer();
  fc.assert(
    fc.property(fc.oneof(password, password, random(10, 30), random(95, 110)), (text) => {
      expect(score({ readings: [text], context: [] }).strength).toBe(estimator.check(text).score);
    }),
    { seed: 18, numRuns: 1000 },
  );
});

test('no pattern that is a third of the password is overlooked', () => {
  fc.assert(
    fc.property(piece, (text) => {
      const padded = `Qz${text}`.padEnd(15, '~Xq=zJ');
      if (!isPatternless(padded)) return;
      const patterns = estimator.check(padded).sequence.filter(({ pattern }) => pattern !== 'bruteforce');
      expect(patterns.filter(({ token }) => token.length * 3 >= padded.length)).toEqual([]);
    }),
    { seed: 18, numRuns: 4000 },
  );
});

test('most generated passwords need no estimate', () => {
  const generated = fc.sample(random(20, 20), { seed: 18, numRuns: 500, unbiased: true });
  expect(generated.filter(isPatternless).length).toBeGreaterThan(450);
});

test('an entry’s own details are no part of the shortcut', () => {
  const text = 'Xq7~zJ=qZ~k2Wv';
  expect(isPatternless(text)).toBe(true);
  expect(createScorer()({ readings: [text], context: [text] }).weakness).toBe('own-details');
});
