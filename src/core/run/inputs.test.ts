import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import type { AuditInput } from '../engine-inputs.ts';
import { zipOf } from '../import/vault/testing/open.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';

const outcomes = (h: Harness, { id }: { id: string }) =>
  Array.from(h.engine.results.items(id, 'row'), ({ verdict, reason }) => reason ?? verdict);

const open = (
  h: Harness,
  kind: AuditInput['kind'],
  content: Buffer | string,
  more: Partial<AuditInput> = {},
) => h.engine.open({ kind, files: [{ path: h.file('input', content) }], ...more }, h.access);

test('text that may stand for another password counts when it matches, and never clears', async () => {
  await using h = await harness({ sandbox: { data: { passwords: ['see you at 9 tonight'] } } });
  const texts = ['see you at 9 tonight', '••••••••', '••••••••', 'same as Mail', '${DB_PASSWORD}'];
  const audit = await h.audit('vault', vault(texts.map((password, row) => ({ title: `E${row}`, password }))));
  expect(outcomes(h, audit)).toEqual(['exposed', ...Array(4).fill('unresolved-reference')]);
  expect(audit.totals.findings.reused).toBe(0);
});

describe('characters that were guessed or lost', () => {
  const PASSWORDS = [`café ${strong(1)}`, `thé ${strong(2)}`, strong(3)];
  const sandbox = { data: { passwords: [PASSWORDS[0]!, `hasło ${strong(4)}`, `caf\ufffd ${strong(5)}`] } };
  const table = (passwords: string[]) =>
    `title,password\n${passwords.map((text, row) => `Entry ${row},${text}\n`).join('')}`;
  const json = (passwords: string[]) =>
    vault(passwords.map((password, row) => ({ title: `Entry ${row}`, password })));

  test.for([table, json])(
    'count when they match and never clear, in a run, a resume and a re-check: %o',
    async (write) => {
      await using h = await harness({ sandbox });
      const draft = await open(h, 'vault', iconv.encode(write(PASSWORDS), 'windows-1252'));
      const expected = ['exposed', 'guessed-encoding', 'not-found'];
      const whole = await draft.run({});
      expect(outcomes(h, whole)).toEqual(expected);
      expect(whole).toMatchObject({ status: 'complete', needsAction: true });

      const { id } = await draft.run({ offline: true, keep: true });
      expect(outcomes(h, await h.engine.resume(id, null, h.access))).toEqual(expected);
      const again = await h.engine.recheck(id, h.access);
      expect(outcomes(h, again)).toEqual(expected);
      expect(outcomes(h, await h.engine.recheck(again.id, h.access))).toEqual(expected);
    },
  );

  test.for([table, json])(
    'lost ones are treated alike, and two of them are not called reuse: %o',
    async (write) => {
      await using h = await harness({ sandbox });
      const audit = await h.audit('vault', write([`caf\ufffd ${strong(5)}`, '\ufffd\ufffd', '\ufffd\ufffd']));
      expect(outcomes(h, audit)).toEqual(['exposed', 'lost-characters', 'lost-characters']);
      expect(audit.totals.findings.reused).toBe(0);
    },
  );

  test('an address is treated as a password is', async () => {
    await using h = await harness();
    const list = iconv.encode('josé@example.com\nann@example.com\n', 'windows-1252');
    expect(outcomes(h, await (await open(h, 'emails', list)).run({}))).toEqual([
      'guessed-encoding',
      'not-found',
    ]);
    const logins = iconv.encode(`title,username,password\nA,josé@example.com,${strong(6)}\n`, 'windows-1252');
    expect(outcomes(h, await (await open(h, 'vault', logins)).run({}))).toEqual([
      'not-found',
      'guessed-encoding',
    ]);
  });

  test('a chosen encoding settles them, inside an archive too, and is used again to finish from the file', async () => {
    await using h = await harness({ sandbox });
    const bytes = gzipSync(iconv.encode(table([`hasło ${strong(4)}`, `żółw ${strong(7)}`]), 'windows-1250'));
    const { id } = await (await open(h, 'vault', bytes, { encoding: 'windows-1250' })).run({ offline: true });
    const finished = await h.engine.resume(id, { files: [{ path: h.file('input', bytes) }] }, h.access);
    expect(outcomes(h, finished)).toEqual(['exposed', 'not-found']);
    await expect(open(h, 'vault', bytes, { encoding: 'klingon' })).rejects.toMatchObject({
      code: 'unknown-encoding',
    });
  });
});

describe('text that PowerShell garbled', () => {
  const [EXPOSED, CLEAN] = [`passwört ${strong(1)}`, `contraseña ${strong(2)}`];
  const sandbox = { data: { passwords: [EXPOSED, `why? ${strong(4)}`] } };
  const json = (...passwords: string[]) =>
    vault(passwords.map((password, row) => ({ title: `E${row}`, password })));
  const table = (...passwords: string[]) =>
    `title,password\r\n${passwords.map((text) => `E,${text}\r\n`).join('')}`;
  const misread = (text: string, page: string) => iconv.decode(Buffer.from(text), page);
  const piped = async (h: Harness, kind: AuditInput['kind'], text: string, encoding?: string) =>
    outcomes(
      h,
      await (
        await h.engine.open({ kind, files: [{ piped: Buffer.from(text) }], encoding }, h.access)
      ).run({}),
    );

  test.for(['cp437', 'cp850', 'cp852', 'cp866', 'cp1252', 'cp932'])(
    'saved from %s, it still matches, and never clears',
    async (page) => {
      await using h = await harness({ sandbox });
      for (const write of [json, table]) {
        const saved = Buffer.from(`\ufeff${misread(write(EXPOSED, CLEAN, strong(3)), page)}`, 'utf16le');
        expect(outcomes(h, await (await open(h, 'vault', saved)).run({}))).toEqual([
          'exposed',
          'garbled-text',
          'not-found',
        ]);
      }
    },
  );

  test.for(['', '\ufeff'])('piped as ASCII, a question mark may match, and never clears', async (mark) => {
    await using h = await harness({ sandbox });
    const ascii = (text: string) => mark + misread(text, 'cp437').replace(/\P{ASCII}/gu, '?');
    for (const write of [json, table]) {
      expect(await piped(h, 'vault', ascii(write(EXPOSED, `why? ${strong(4)}`, strong(3))))).toEqual([
        'garbled-text',
        'exposed',
        'not-found',
      ]);
    }
    expect(await piped(h, 'emails', ascii('josé@example.com\r\nann@example.com\r\n'))).toEqual([
      'garbled-text',
      'not-found',
    ]);
  });

  test('sound text clears: in a file, in a pipe that kept its accents, and on the word of the user', async () => {
    await using h = await harness({ sandbox });
    const question = `who? ${strong(5)}`;
    const words = [question, CLEAN, `фон ${strong(6)}`, `联通 ${strong(7)}`, `Grüße ${strong(8)}`];
    expect(outcomes(h, await h.audit('vault', json(...words)))).toEqual(words.map(() => 'not-found'));
    expect(outcomes(h, await h.audit('vault', json(question)))).toEqual(['not-found']);
    expect(await piped(h, 'vault', json(question, CLEAN))).toEqual(['not-found', 'not-found']);
    expect(await piped(h, 'vault', json(question), 'utf-8')).toEqual(['not-found']);
  });
});

describe.for([
  ['vault', `title,password\nA,${strong(1)}\n`],
  ['cards', `id,card number\nA,${card(1)}\n`],
  ['emails', 'ann@example.com\n'],
] as const)('%s', ([kind, text]) => {
  test('gzip and zip give the result of the file itself, and hide nothing from a thief', async () => {
    await using h = await harness();
    const zip = await zipOf({ 'a.csv': text, 'README.txt': 'Hello' });
    for (const bytes of [gzipSync(text), zip]) {
      const audit = await (await open(h, kind, bytes)).run({});
      expect(outcomes(h, audit)).toEqual(['not-found']);
      expect(audit.files).toMatchObject([{ plaintext: true, bytes: bytes.length }]);
      expect(audit.notices.some(({ code }) => code === 'archive-members-unread')).toBe(bytes === zip);
    }
  });

  test('a workbook with a password opens, and counts as encrypted', async () => {
    await using h = await harness();
    const bytes = readFileSync(join(import.meta.dirname, '../import/containers/testing/standard.xlsx'));
    const audit = await (await open(h, kind, bytes, { password: 'grüne Tür 7' })).run({ offline: true });
    expect(audit).toMatchObject({ files: [{ plaintext: false, entries: 2 }], exportAdvice: null });
  });
});
