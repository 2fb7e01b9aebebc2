import { spawnSync } from 'node:child_process';
import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { verifyPack } from '../index.ts';
import { reportBench } from '../testing/fixtures.ts';
import { hasShell, zipMembers } from '../testing/readers.ts';
import { writeWhole } from '../write-whole.ts';
import { zipOf } from '../zip.ts';

type Members = [name: string, bytes: Buffer][];

const MEMBERS = ['report.pdf', 'report.csv', 'report.json', 'signer.pem', 'manifest.json', 'manifest.sig'];
const bench = reportBench();
let id: string;
let pack: string;
let members: Members;
let fingerprint: string;

beforeAll(async () => {
  id = await bench.audit('vault');
  pack = await bench.write('pack', { id });
  members = [...(await zipMembers(pack))];
  fingerprint = (await verifyPack(pack)).fingerprint!;
});

const memberNamed = (name: string) => Buffer.from(new Map(members).get(name)!);
const replaced = (changes: Record<string, Buffer>): Members =>
  members.map(([name, bytes]) => [name, changes[name] ?? bytes]);
const without = (name: string) => members.filter(([other]) => other !== name);

function flipped(name: string): Members {
  const bytes = memberNamed(name);
  bytes[bytes.length >> 1]! ^= 1;
  return replaced({ [name]: bytes });
}

async function verifyZipOf(contents: Members, pin?: string) {
  const path = join(bench.folder(), 'pack.zip');
  await writeWhole(bench.h.engine, { path, overwrite: false }, () =>
    zipOf(async (add) => {
      for (const [name, bytes] of contents) await add(name, [bytes]);
    }),
  );
  return verifyPack(path, pin);
}

async function verifyBytes(bytes: Buffer) {
  const path = join(bench.folder(), 'pack.zip');
  writeFileSync(path, bytes);
  return verifyPack(path);
}

test('a pack verifies, as written and when zipped again in another order', async () => {
  expect(members.map(([name]) => name)).toEqual(MEMBERS);
  const sound = {
    valid: true,
    faults: [],
    pinnable: true,
    fingerprint,
    audit: { id, demo: false, complete: true },
  };
  expect(await verifyPack(pack)).toMatchObject({ ...sound, pinMatches: null });
  expect(await verifyZipOf(members.toReversed(), fingerprint.toUpperCase())).toMatchObject({
    ...sound,
    pinMatches: true,
  });
  expect(memberNamed('report.csv')).toEqual(readFileSync(await bench.write('csv', { id })));
});

test.each(MEMBERS)('changing, removing or repeating %s fails, and names it', async (name) => {
  expect(await verifyZipOf(flipped(name))).toMatchObject({
    valid: false,
    changed: expect.arrayContaining([name]),
  });
  expect(await verifyZipOf(without(name))).toMatchObject({ valid: false, removed: [name] });
  expect(await verifyZipOf([...members, [name, memberNamed(name)]])).toMatchObject({
    valid: false,
    added: [name],
  });
});

test('an added member fails, and its name is inert', async () => {
  const check = await verifyZipOf([...members, ['notes\u001b[2J.txt', Buffer.from('x')]]);
  expect(check).toMatchObject({ valid: false, signatureValid: true, added: ['notes[U+001B][2J.txt'] });
});

test('a pack signed again by someone else holds together, and fails the pin', async () => {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
  const pem = Buffer.from(publicKey.export({ format: 'pem', type: 'spki' }));
  const manifest = Buffer.from(
    memberNamed('manifest.json')
      .toString()
      .replace(sha256(memberNamed('signer.pem')), sha256(pem))
      .replace(fingerprint, sha256(publicKey.export({ format: 'der', type: 'spki' }))),
  );
  const other = replaced({
    'signer.pem': pem,
    'manifest.json': manifest,
    'manifest.sig': sign(null, manifest, privateKey),
  });
  expect(await verifyZipOf(other)).toMatchObject({ valid: true });
  expect(await verifyZipOf(other, fingerprint)).toMatchObject({ valid: false, pinMatches: false });
});

test('a pack signed with a key held in memory says that it cannot be pinned', async () => {
  const check = await verifyPack(await bench.write('pack', { id }, { hex: 'ab'.repeat(32), lasting: false }));
  expect(check).toMatchObject({ valid: true, pinnable: false });
  expect(check.fingerprint).not.toBe(fingerprint);
});

test('what is not a whole pack fails, and a bad path or pin is refused', async () => {
  const bytes = readFileSync(pack);
  for (const damaged of [
    Buffer.alloc(0),
    Buffer.from('text'),
    bytes.subarray(0, -30),
    Buffer.concat([bytes, bytes]),
  ]) {
    expect(await verifyBytes(damaged)).toMatchObject({
      valid: false,
      faults: expect.arrayContaining([expect.any(String)]),
    });
  }
  await expect(verifyPack(bench.folder())).rejects.toMatchObject({ code: 'pack-unreadable' });
  await expect(verifyPack(pack, fingerprint.slice(1))).rejects.toMatchObject({ code: 'bad-pin' });
});

test('data that the index does not account for fails, wherever it is', async () => {
  const bytes = readFileSync(pack);
  const hidden = Buffer.alloc(40, 'x');
  // The zip's last record gives the place of its index in the four bytes before its last two.
  const index = bytes.readUInt32LE(bytes.length - 6);
  const beforeIndex = Buffer.concat([bytes.subarray(0, index), hidden, bytes.subarray(index)]);
  beforeIndex.writeUInt32LE(index + hidden.length, beforeIndex.length - 6);
  // The first member's own header has its name at byte 30.
  const renamed = Buffer.from(bytes).fill('x', 30, 31);
  for (const altered of [
    beforeIndex,
    renamed,
    Buffer.concat([hidden, bytes]),
    Buffer.concat([bytes, hidden]),
  ]) {
    expect(await verifyBytes(altered)).toMatchObject({
      valid: false,
      faults: expect.arrayContaining(['The zip holds data that its index does not account for.']),
    });
  }
});

describe.runIf(hasShell())("the manual's check with openssl", () => {
  const manual = readFileSync(join(import.meta.dirname, '../../../../docs/verification.md'), 'utf8');
  const script = /```sh\n([^`]*pkeyutl[^`]*)```/.exec(manual)![1]!;

  function check(contents: Members) {
    const cwd = bench.folder();
    for (const [name, bytes] of contents) writeFileSync(join(cwd, name), bytes);
    return spawnSync('sh', ['-c', script], { cwd, encoding: 'utf8' });
  }

  test('passes a sound pack, and prints the same fingerprint', () => {
    expect(check(members)).toMatchObject({ status: 0, stdout: expect.stringContaining(fingerprint) });
  });

  test.each(MEMBERS)('fails when %s is changed or removed', (name) => {
    expect(check(flipped(name)).status).not.toBe(0);
    expect(check(without(name)).status).not.toBe(0);
  });

  test('fails when a file is added', () => {
    expect(check([...members, ['.notes', Buffer.from('x')]]).status).not.toBe(0);
  });
});
