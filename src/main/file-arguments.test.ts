import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { appArguments } from './file-arguments.ts';

test.each([
  { argv: ['app'], unpackaged: false, files: [] },
  { argv: ['app', 'a.csv', '--no-sandbox', 'b c.csv'], unpackaged: false, files: ['a.csv', 'b c.csv'] },
  { argv: ['app', '--', '-odd.csv'], unpackaged: false, files: ['-odd.csv'] },
  { argv: ['app', '--'], unpackaged: false, files: [] },
  { argv: ['electron', '--inspect=0', '.', 'a.csv'], unpackaged: true, files: ['a.csv'] },
  { argv: ['electron', '.', ''], unpackaged: true, files: [] },
])('$argv names $files', ({ argv, unpackaged, files }) => {
  expect(appArguments(argv, unpackaged).files).toEqual(files.map((file) => resolve(file)));
});

test.each([
  { args: ['--workspace', 'Acme Ltd', 'a.csv'], workspace: 'Acme Ltd' },
  { args: ['a.csv', '--no-sandbox', '--workspace=Acme'], workspace: 'Acme' },
  { args: ['a.csv', '--workspace'], workspace: '' },
  { args: ['a.csv'], workspace: undefined },
])('$args names the workspace $workspace', ({ args, workspace }) => {
  expect(appArguments(['app', ...args], false)).toEqual({ files: [resolve('a.csv')], workspace });
});
