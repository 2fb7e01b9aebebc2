import { readdirSync, readFileSync, writeFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { UserError } from '../../../shared/errors.ts';
import { openCardList } from '../cards/open-card-list.ts';
import { fileOf, workbook } from '../table/testing/files.ts';
import { open, outcome, passwordsOf, zipOf } from '../vault/testing/open.ts';
import { temporaryKeyring } from './testing/gpg.ts';
import { unpack } from './unpack.ts';

const PASSWORD = 'grüne Tür 7';
const CSV = `title,password\n${Array.from({ length: 2000 }, (_, row) => `Entry ${row},fern-${row * 7919}\n`).join('')}`;
const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'testing', name));

async function unpacked(bytes: Buffer, password?: string, maxBytes = 2 ** 20) {
  const { files, encrypted } = await unpack(fileOf(bytes), { password, maxBytes });
  return { text: (await files[0].slice(0, files[0].size)).toString(), encrypted };
}

const codeOf = (...args: Parameters<typeof unpacked>) =>
  unpacked(...args).then(
    () => 'opened',
    (error: UserError) => error.code,
  );

function flipped(bytes: Buffer, at: number) {
  const copy = Buffer.from(bytes);
  copy[(at + copy.length) % copy.length]! ^= 1;
  return copy;
}

describe('PGP', () => {
  const [ours, theirs] = [temporaryKeyring(), temporaryKeyring()];
  const to = (address: string, ...args: string[]) => ours.gpg(['-r', address, ...args, '--encrypt'], CSV);
  const locked = (...args: string[]) => ours.encrypt(CSV, PASSWORD, ...args);
  beforeAll(() => {
    ours.addKey('open@example.com', '');
    ours.addKey('locked@example.com', PASSWORD);
    ours.stopAgent();
  }, 60_000);
  beforeEach(() => void vi.stubEnv('GNUPGHOME', ours.home));
  afterEach(() => void vi.unstubAllEnvs());
  afterAll(() => [ours, theirs].forEach((keyring) => keyring[Symbol.dispose]()));

  test.for<[string, () => Buffer | Promise<Buffer>, string?]>([
    ['a password', locked, PASSWORD],
    ['armour', () => locked('--armor'), PASSWORD],
    [
      'armour that PowerShell saved',
      () => Buffer.from(`\ufeff${locked('--armor').toString()}`, 'utf16le'),
      PASSWORD,
    ],
    ['a public key', () => to('open@example.com')],
    ['a signature', () => to('open@example.com', '-u', 'open@example.com', '--sign')],
    ['hidden recipients', () => to('open@example.com', '-r', 'locked@example.com', '--throw-keyids')],
    ['a zip inside', async () => ours.encrypt(await zipOf({ 'a.csv': CSV }), PASSWORD), PASSWORD],
    ['a zip outside', () => zipOf({ 'a.csv.gpg': ours.encrypt(gzipSync(CSV), PASSWORD) }), PASSWORD],
  ])('a file with %s opens', async ([, write, password]) => {
    expect(await unpacked(await write(), password)).toEqual({ text: CSV, encrypted: true });
  });

  test("a locked private key takes the key's passphrase", async () => {
    const file = to('locked@example.com');
    expect(await codeOf(file)).toBe('password-needed');
    expect(await codeOf(file, 'wrong')).toBe('wrong-password');
    expect(await codeOf(file, PASSWORD)).toBe('opened');
  });

  test.for<[string, () => Buffer, string | undefined, string]>([
    ['no password', locked, undefined, 'password-needed'],
    ['a wrong password', locked, 'wrong', 'wrong-password'],
    ['an empty password', locked, '', 'wrong-password'],
    ['a changed bit', () => flipped(locked('-z0'), 9000), PASSWORD, 'altered-file'],
    ['a changed bit in compressed data', () => flipped(locked(), 3000), PASSWORD, 'altered-file'],
    ['a changed last byte', () => flipped(to('open@example.com'), -1), undefined, 'altered-file'],
    ['a missing end', () => locked().subarray(0, -100), PASSWORD, 'altered-file'],
    [
      'a second message',
      () => Buffer.concat([locked('--armor'), locked('--armor')]),
      PASSWORD,
      'altered-file',
    ],
    [
      'plain text added',
      () => Buffer.concat([locked(), ours.gpg(['--store'], CSV)]),
      PASSWORD,
      'altered-file',
    ],
    ['no integrity check', () => locked('--rfc2440', '--cipher-algo=AES'), PASSWORD, 'pgp-file'],
    ['no encryption', () => ours.gpg(['--armor', '--store'], CSV), undefined, 'pgp-file'],
    ['too much inside', () => ours.encrypt(Buffer.alloc(2 ** 22), PASSWORD), PASSWORD, 'too-large'],
  ])('a file with %s is refused', async ([, write, password, code]) => {
    expect(await codeOf(write(), password)).toBe(code);
  });

  test("so does a hidden recipient's", async () => {
    ours.stopAgent();
    const file = to('locked@example.com', '--throw-keyids');
    expect(await codeOf(file)).toBe('password-needed');
    expect(await codeOf(file, 'wrong')).toBe('wrong-password');
    expect(await codeOf(file, PASSWORD)).toBe('opened');
    vi.stubEnv('GNUPGHOME', theirs.home);
    expect(await codeOf(file)).toBe('pgp-key-missing');
  });

  test.for(['version-6.pgp', 'version-6-key.pgp', 'argon2.pgp'])('%s is not called damaged', async (name) => {
    for (const password of [undefined, 'right'])
      expect(await codeOf(fixture(name), password)).toBe('unsupported-cipher');
  });

  test('with OCB encryption, a wrong password is asked for again, and no changed byte gets through', async () => {
    const file = fixture('ocb.pgp');
    expect(await codeOf(file, 'right')).toBe('opened');
    expect(await codeOf(file, 'wrong')).toBe('wrong-password');
    for (const altered of [
      flipped(file, 200),
      flipped(file, 9000),
      flipped(file, -1),
      file.subarray(0, 9000),
    ])
      expect(await codeOf(altered, 'right')).not.toBe('opened');
  });

  test.skipIf(process.platform === 'win32')(
    'a gpg that is found only from the current folder is not run',
    async () => {
      const file = locked();
      writeFileSync(join(theirs.home, 'gpg'), '#!/bin/sh\n', { mode: 0o755 });
      vi.stubEnv('PATH', `${relative('.', theirs.home)}:${process.env.PATH}`);
      expect(await codeOf(file, PASSWORD)).toBe('opened');
      rmSync(join(theirs.home, 'gpg'));
    },
  );

  test('a missing key and a missing gpg are named', async () => {
    const file = to('open@example.com');
    vi.stubEnv('GNUPGHOME', theirs.home);
    await expect(unpacked(file)).rejects.toThrow(/key that gpg does not have here \(ID [\dA-F]{16}\)/);
    vi.stubEnv('PATH', theirs.home);
    if (process.platform !== 'darwin') expect(await codeOf(file)).toBe('gpg-missing');
  });

  test("the user's gpg.conf can neither put the plaintext on disk nor waive the integrity check", async () => {
    const [named, altered] = [locked('--set-filename=left-behind.csv'), flipped(locked('-z0'), 9000)];
    const settings = join(ours.home, 'gpg.conf');
    writeFileSync(settings, 'use-embedded-filename\nignore-mdc-error\n');
    try {
      expect((await unpacked(named, PASSWORD)).text).toBe(CSV);
      expect(readdirSync('.')).not.toContain('left-behind.csv');
      expect(await codeOf(altered, PASSWORD)).toBe('altered-file');
    } finally {
      rmSync(settings);
    }
  });
});

describe.for(['standard.xlsx', 'agile.xlsx'])('%s', (name) => {
  test('reads as the workbook without a password does', async () => {
    const vault = await open(fixture(name), { password: PASSWORD });
    expect(passwordsOf(vault)).toEqual(['Heron-Dusk-4417', 'Müller-Pfad-82']);
    expect(vault).toEqual({ ...(await open(fixture('plain.xlsx'))), encrypted: true });
  });

  test('tells a missing password from a wrong one', async () => {
    expect(await codeOf(fixture(name))).toBe('password-needed');
    expect(await codeOf(fixture(name), 'wrong')).toBe('wrong-password');
  });

  test('a changed bit is refused, or changes nothing that is read', async () => {
    const codes = new Set<string>();
    for (let at = 30; at < fixture(name).length; at += 997) {
      const result = await outcome(flipped(fixture(name), at), { password: PASSWORD });
      if (result instanceof UserError) codes.add(result.code);
      else expect(passwordsOf(result)).toEqual(['Heron-Dusk-4417', 'Müller-Pfad-82']);
    }
    expect(codes).toContain(name === 'agile.xlsx' ? 'altered-file' : 'damaged-workbook');
  }, 60_000);
});

test('a compound file whose sectors are chained in a loop is refused', async () => {
  const bytes = fixture('standard.xlsx');
  const [table, directory] = [bytes.readUInt32LE(76), bytes.readUInt32LE(48)];
  bytes.writeUInt32LE(directory, (table + 1) * 512 + directory * 4);
  expect(await codeOf(bytes, PASSWORD)).toBe('altered-file');
});

test('a workbook that asks for too many rounds of hashing is refused', async () => {
  const text = fixture('agile.xlsx').toString('latin1').replace('spinCount="100000"', 'spinCount="1.0e10"');
  expect(await codeOf(Buffer.from(text, 'latin1'), PASSWORD)).toBe('key-derivation-time');
});

test("LibreOffice's dates from 1904 do not make valid cards expired", async () => {
  const list = await openCardList(fileOf(fixture('plain.xlsx')), { today: new Date(2030, 0, 1) });
  const records = (await Array.fromAsync(list.batches())).flat();
  expect(records.map(({ findings }) => findings.includes('expired'))).toEqual([false, false]);
});

describe('zip', () => {
  async function lockedZip(zipCrypto: boolean) {
    const zip = new ZipWriter(new Uint8ArrayWriter(), {
      password: PASSWORD,
      zipCrypto,
      useWebWorkers: false,
    });
    await zip.add('a.csv', new Uint8ArrayReader(new TextEncoder().encode(CSV)));
    return Buffer.from(await zip.close());
  }

  test.for([false, true])(
    'one with a password opens, and counts as encrypted unless its cipher is the old one: %s',
    async (isOld) => {
      const zip = await lockedZip(isOld);
      expect(await unpacked(zip, PASSWORD)).toEqual({ text: CSV, encrypted: !isOld });
      expect(await codeOf(zip)).toBe('password-needed');
      expect(await codeOf(flipped(zip, 3000), PASSWORD)).toBe('altered-file');
    },
  );

  test('a wrong password is named', async () => {
    expect(await codeOf(await lockedZip(false), 'wrong')).toBe('wrong-password');
  });

  test('a workbook that is stored in one uncompressed is not taken for the workbook itself', async () => {
    const zip = await zipOf(
      {
        'a.xlsx': await workbook([
          [
            ['title', 'password'],
            ['A', 'fern4'],
          ],
        ]),
      },
      false,
    );
    expect(passwordsOf(await open(zip))).toEqual(['fern4']);
  });
});
