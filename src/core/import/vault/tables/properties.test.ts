import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../../shared/errors.ts';
import { csv, sheetXml, workbook } from '../../table/testing/files.ts';
import { open, outcome } from '../testing/open.ts';
import { TABLE_EXPORTS } from './testing/exports.ts';

const SETTINGS = { seed: 7, numRuns: 60 };
const AWKWARD = [
  '"',
  '""',
  '\\',
  "'",
  ' ',
  ',',
  ';',
  '|',
  '\t',
  '\n',
  '\r',
  '&amp;',
  '=',
  '@',
  '\uFEFF',
  '://',
];

const anyPassword = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary' }), fc.string()), {
    minLength: 1,
    maxLength: 5,
  })
  .map((parts) => parts.join(''))
  .filter((text) => text !== '' && !text.includes('\ufffd'));
const anyStyle = fc.record({
  separator: fc.constantFrom(',', ';', '\t'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  quoteAll: fc.boolean(),
});

async function expectSurvival(content: string | Buffer, id: string, password: string) {
  const { formatId, entries } = await open(content);
  const readings = entries.map((entry) => entry.passwords.flatMap((each) => each.readings));
  expect([formatId, ...readings]).toEqual([id, ['first1'], expect.arrayContaining([password]), ['last1']]);
}

test.for(TABLE_EXPORTS)('any password survives $id', async ({ id, rows }) => {
  await fc.assert(
    fc.asyncProperty(anyPassword, anyStyle, fc.boolean(), async (password, style, isWide) => {
      const text = csv(rows('first1', password, 'last1'), style);
      await expectSurvival(isWide ? Buffer.from(`\uFEFF${text}`, 'utf16le') : text, id, password);
    }),
    SETTINGS,
  );
});

test("any password survives KeePass 1's escapes", async () => {
  const { id, rows } = TABLE_EXPORTS.find((each) => each.id === 'keepass1-csv')!;
  const line = (row: string[]) => row.map((cell) => `"${cell.replace(/["\\]/g, '\\$&')}"`).join();
  await fc.assert(
    fc.asyncProperty(anyPassword, async (password) => {
      await expectSurvival(rows('first1', password, 'last1').map(line).join('\r\n'), id, password);
    }),
    { ...SETTINGS, numRuns: 5 * SETTINGS.numRuns },
  );
});

test('any password survives a workbook', async () => {
  await fc.assert(
    fc.asyncProperty(anyPassword, fc.constantFrom(...TABLE_EXPORTS), async (password, { id, rows }) => {
      await expectSurvival(await workbook([rows('first1', password, 'last1')]), id, password);
    }),
    SETTINGS,
  );
});

const anyEdits = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(4),
    fc.oneof(fc.constantFrom('', ...AWKWARD), fc.string({ unit: 'binary', maxLength: 2 })),
  ),
  { minLength: 1, maxLength: 4 },
);

function edited(bytes: Buffer, edits: [number, number, string][]) {
  return edits.reduce((before, [place, removed, added]) => {
    const at = place % before.length;
    return Buffer.concat([before.subarray(0, at), Buffer.from(added), before.subarray(at + removed)]);
  }, bytes);
}

async function expectResultOrRefusal(content: Buffer) {
  const result = await outcome(content);
  if (result instanceof UserError) expect(result.message + result.remedy).not.toContain('zqzq');
  else expect(JSON.stringify(result.notices)).not.toContain('zqzq');
}

test('a mutated file gives a result or our own error', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...TABLE_EXPORTS),
      anyStyle,
      anyEdits,
      async ({ rows }, style, edits) => {
        await expectResultOrRefusal(
          edited(Buffer.from(csv(rows('zqzq1', 'zqzq,"2', 'zqzq3'), style)), edits),
        );
      },
    ),
    { ...SETTINGS, numRuns: 10 * SETTINGS.numRuns },
  );
});

test('a mutated workbook gives a result or our own error', async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...TABLE_EXPORTS), anyEdits, async ({ rows }, edits) => {
      const sheet = sheetXml(rows('zqzq1', 'zqzq2'));
      await expectResultOrRefusal(edited(await workbook([sheet]), edits));
      await expectResultOrRefusal(await workbook([edited(Buffer.from(sheet), edits).toString()]));
    }),
    SETTINGS,
  );
});
