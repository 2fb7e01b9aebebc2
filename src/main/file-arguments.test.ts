import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fileArguments } from './file-arguments.ts';

test.each([
  { argv: ['app'], unpackaged: false, files: [] },
  { argv: ['app', 'a.csv', '--no-sandbox', 'b c.csv'], unpackaged: false, files: ['a.csv', 'b c.csv'] },
  { argv: ['app', '--', '-odd.csv'], unpackaged: false, files: ['-odd.csv'] },
  { argv: ['app', '--'], unpackaged: false, files: [] },
  { argv: ['electron', '--inspect=0', '.', 'a.csv'], unpackaged: true, files: ['a.csv'] },
  { argv: ['electron', '.', ''], unpackaged: true, files: [] },
])('$argv names $files', ({ argv, unpackaged, files }) => {
  expect(fileArguments(argv, unpackaged)).toEqual(files.map((file) => resolve(file)));
});
