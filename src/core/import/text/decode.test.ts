import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { fileOf } from '../table/testing/files.ts';
import { decodeText } from './decode.ts';

const TEXT = 'name,password\nBüro,名前🔑é\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const utf32 = (text: string) =>
  Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)!).buffer);
const latin1 = (text: string) => Buffer.from(text, 'latin1');

test.for<[string, Buffer]>([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-8 with two marks', Buffer.from(`\uFEFF\uFEFF${TEXT}`)],
  ['UTF-8 with a garbled mark', Buffer.from(`ï»¿${TEXT}`)],
  ['UTF-16LE', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16BE', utf16(`\uFEFF${TEXT}`).swap16()],
  ['UTF-16LE with no mark', utf16(TEXT)],
  ['UTF-16BE with no mark', utf16(TEXT).swap16()],
  ['UTF-32LE', utf32(`\uFEFF${TEXT}`)],
  ['UTF-32BE with no mark', utf32(TEXT).swap32()],
])('reads %s, wherever the pieces are cut', async ([, bytes]) => {
  for (const size of [1, 2, 3, 5, 1000]) {
    expect(await decodeText(fileOf(bytes, size))).toEqual({ text: TEXT, notices: [] });
  }
});

test.for<[string, Buffer, string, string]>([
  ['Windows-1252', latin1('a,caf\xe9 \x80\n'), 'a,café €\n', 'encoding-guessed'],
  ['an accent as the last byte', latin1('a,caf\xe9'), 'a,café', 'encoding-guessed'],
  ['a pair that is also UTF-8', latin1('gr\xfcn,Spa\xdf\xa7\n'), 'grün,Spaß§\n', 'encoding-guessed'],
  ['two encodings', Buffer.concat([Buffer.from('é,'), latin1('\xe9\n')]), 'é,\ufffd\n', 'encoding-damaged'],
  ['a byte that has no letter', latin1('a,\x81b\n'), 'a,\ufffdb\n', 'encoding-guessed'],
  ['torn UTF-8', Buffer.from('é,名').subarray(0, -1), 'é,\ufffd', 'encoding-damaged'],
  ['torn UTF-16', utf16('\uFEFFa,b').subarray(0, -1), 'a,\ufffd', 'encoding-damaged'],
])('gives a notice for %s', async ([, bytes, text, code]) => {
  expect(await decodeText(fileOf(bytes))).toMatchObject({ text, notices: [{ code }] });
});

test('finds a lone accent far into the file', async () => {
  const { text } = await decodeText(fileOf(latin1(`${'a,b\n'.repeat(100_000)}caf\xe9\n`)));
  expect(text.slice(-5)).toBe('café\n');
});

test.for([Buffer.alloc(500), Buffer.from(Array.from({ length: 500 }, (_, index) => (index * 37) % 256))])(
  'refuses binary data',
  async (bytes) => {
    await expect(decodeText(fileOf(bytes))).rejects.toMatchObject({ code: 'binary-file' });
  },
);

test("a script that the detector is sure of is read, and the user's word needs no notice", async () => {
  const japanese = iconv.encode('名前,パスワード\n銀行,さくらのはな\n', 'shift_jis');
  expect((await decodeText(fileOf(japanese))).text).toContain('さくらのはな');
  const polish = { ...fileOf(iconv.encode('a,hasło\n', 'windows-1250')), encoding: 'windows-1250' };
  expect(await decodeText(polish)).toEqual({ text: 'a,hasło\n', notices: [] });
});

test.for([
  ['windows-1252', ['Société Générale', 'Büro', 'Señor Muñoz', 'Blåbær']],
  ['shift_jis', ['銀行', '楽天', 'メール']],
] as const)('an export in %s with only a few such titles is read', async ([encoding, titles]) => {
  const rows = [...titles, ...Array<string>(20).fill('Shop')].map(
    (title, row) => `${title},https://site${row}.example/login,ann@example.com,k${row}Qx7vR2m\r\n`,
  );
  const written = `name,url,username,password\r\n${rows.join('')}`;
  expect((await decodeText(fileOf(iconv.encode(written, encoding)))).text).toBe(written);
});

test('any table in UTF-16 or UTF-32 with no mark reads back whole, and none in Windows-1252 changes unnoticed', async () => {
  const cell = fc.oneof(
    fc.stringMatching(/^\d{1,19}$/),
    fc.stringMatching(/^[ -~]{0,20}$/),
    fc.constantFrom('Müller', 'Zoë', '€5', 'ann@example.com', '12/30'),
  );
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 30 });
  const encodings = fc.constantFrom('utf-16le', 'utf-16be', 'utf-32le', 'utf-32be', 'windows-1252');
  await fc.assert(
    fc.asyncProperty(rows, encodings, async (table, encoding) => {
      const written = `${table.map((row) => row.join()).join('\r\n')}\r\n4111111111111111\r\n`;
      const { text, notices } = await decodeText(fileOf(iconv.encode(written, encoding)));
      const isGuessed = encoding === 'windows-1252' && notices[0]?.code === 'encoding-guessed';
      // A wrong guess must leave the separators, digits and line ends, by which rows are accounted for.
      const compared = (whole: string) => (isGuessed ? whole.replace(/[^\d,\r\n]/g, '') : whole);
      expect(compared(text)).toBe(compared(written));
    }),
    { seed: 13, numRuns: 3000 },
  );
});
