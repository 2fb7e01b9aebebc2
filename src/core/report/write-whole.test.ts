import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { harness } from '../testing/harness.ts';
import { writeWhole } from './write-whole.ts';

test('a file of many writes and syncs holds every piece, in order', async () => {
  await using h = await harness();
  const target = { path: h.file('out', ''), overwrite: true };
  const pieces = Array.from({ length: 3000 }, (_, index) => `${index} é `.repeat(index));
  const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');
  const stated = await writeWhole(h.engine, target, () => pieces);
  expect([stated, sha256(readFileSync(target.path))]).toEqual(Array(2).fill(sha256(pieces.join(''))));
});
