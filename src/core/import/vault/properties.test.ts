import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../shared/errors.ts';
import { bitwardenLogins, JSON_LOGINS, keePassXml, protectBitwarden, xmlEntry } from './testing/documents.ts';
import { addLogin, writeKdbx } from './testing/kdbx.ts';
import { bytesOf, open, outcome, passwordsOf, zipOf } from './testing/open.ts';

const SETTINGS = { seed: 20_261, numRuns: 150 };
const password = 'open sesame';

const awkward = fc.constantFrom(
  '"',
  '\\',
  "'",
  ' ',
  '\n',
  '\r',
  '\t',
  '&amp;',
  '<',
  ']]>',
  '{',
  '}',
  '],',
  '\ufeff',
);
const anyPassword = fc
  .array(fc.oneof(awkward, fc.string({ unit: 'binary' }), fc.string()), { minLength: 1 })
  .map((parts) => parts.join(''))
  .filter((text) => text !== '' && !text.includes('\ufffd'));

test.for(Object.entries(JSON_LOGINS))('any password survives %s', async ([id, write]) => {
  await fc.assert(
    fc.asyncProperty(anyPassword, async (text) => {
      const vault = await open(write(text, 'next'));
      expect([vault.formatId, ...passwordsOf(vault)]).toEqual([id, text, 'next']);
    }),
    SETTINGS,
  );
});

test('any password survives KeePass XML', async () => {
  await fc.assert(
    fc.asyncProperty(anyPassword, async (Password) => {
      expect(passwordsOf(await open(keePassXml(xmlEntry({ Password }))))).toEqual([Password]);
    }),
    SETTINGS,
  );
});

test.for([3, 4] as const)('any password survives KDBX %i', async (version) => {
  const passwords = fc.sample(anyPassword, SETTINGS);
  const file = await writeKdbx({ version }, (database) =>
    passwords.map((text) => addLogin(database, 'A', text)),
  );
  expect(passwordsOf(await open(file, { password }))).toEqual(passwords);
});

const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat()),
    remove: fc.constantFrom(0, 1, 1, 1, 7, 1e6),
    add: fc.uint8Array({ maxLength: 1 }),
  }),
  { minLength: 1, maxLength: 3 },
);
const kdbx = (version: 3 | 4) => writeKdbx({ version }, (database) => addLogin(database, 'A', 'fern4'));

/** The last column says whether the format has a checksum, so that no change may alter a password. */
const SAMPLES: [string, () => unknown, boolean][] = [
  ...Object.entries(JSON_LOGINS).map(([id, write]): [string, () => unknown, boolean] => [
    id,
    () => write('fern4', 'b'),
    false,
  ]),
  [
    'XML',
    () => keePassXml(xmlEntry({ Title: 'A', Password: 'fern4' }) + xmlEntry({ Password: '{REF:P@T:A}' })),
    false,
  ],
  ['zip', () => zipOf({ 'data.json': bitwardenLogins('fern4') }), true],
  ['gzip', () => gzipSync(bytesOf(bitwardenLogins('fern4'))), true],
  ['encrypted JSON', () => protectBitwarden(bitwardenLogins('fern4'), password, 'pbkdf2'), true],
  ['KDBX 3.1', () => kdbx(3), true],
  ['KDBX 4', () => kdbx(4), true],
];

test.for(SAMPLES)('mutated %s gives a result or our own error', async ([, write, isChecked]) => {
  const original = bytesOf(await write());
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const mutated = changes.reduce((bytes, { at, remove, add }) => {
        const position = at % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, position), add, bytes.subarray(position + remove)]);
      }, original);
      const result = await outcome(mutated, { password });
      if (result instanceof UserError) expect(result.message + result.remedy).not.toContain('fern4');
      else if (isChecked) expect(passwordsOf(result)).toEqual(['fern4']);
      else expect(result.entries).not.toEqual([]);
    }),
    SETTINGS,
  );
});

test.for(Object.entries(JSON_LOGINS))('a value of any type in %s gives an entry', async ([, write]) => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue({ maxDepth: 2 }), async (value) => {
      expect((await open(write(value, 'next'))).entries).toHaveLength(2);
    }),
    SETTINGS,
  );
});
