// Only parses a text corpus, with the reader that `corpus build` uses, and prints how many hashes it has.
import { readTextCorpus } from '../../src/core/sources/corpus/compact/text-ranges.ts';

let count = 0;
for (const { hashes } of readTextCorpus(process.argv[2] ?? '').ranges) count += hashes.size;
console.log(count);
