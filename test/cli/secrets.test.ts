import { hash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { databaseKeyOf } from '../../src/core/secrets/keys.ts';
import { decryptedDatabase } from '../../src/core/testing/database.ts';
import { card, strong, vault } from '../../src/core/testing/inputs.ts';
import { workbench } from './support/workbench.ts';

const [EXPOSED, UNKNOWN, NOTE] = ['exposed', 'unknown', 'note'].map(strong);
const SEED = 'KRUGS4ZANFZSAYJAONSWKZBAMZXXEIDU';
const [VAULT_CARD, LISTED_CARD, STRANGERS_CARD] = [card(9_137_461), card(8_246_353), card(7_351_949)];
const CARDS = [VAULT_CARD, LISTED_CARD, STRANGERS_CARD];
const CARD_PREFIX = VAULT_CARD.slice(0, 8);

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

/** Each way in which a secret, or the start of a hash of it, might be written down. */
function traces(secret: string, hexDigits: number): Buffer[] {
  const digests = ['sha256', 'sha1', 'md5'].map((name) => hash(name, secret, 'buffer'));
  const prefixes = digests.map((digest) => digest.toString('hex').slice(0, hexDigits));
  const texts = [secret, btoa(secret), ...prefixes, ...prefixes.map((prefix) => prefix.toUpperCase())];
  return [
    ...texts.map((text) => Buffer.from(text)),
    Buffer.from(secret, 'utf16le'),
    ...digests.map((digest) => digest.subarray(0, 6)),
  ];
}

function found(places: Record<string, Buffer | string>, needles: Buffer[]): string[] {
  return Object.entries(places).flatMap(([place, content]) => {
    const bytes = Buffer.from(content);
    return needles
      .filter((needle) => bytes.includes(needle))
      .map((needle) => `${needle.toString()} in ${place}`);
  });
}

test('planted secrets reach no file, no output and no request', async () => {
  const w = await workbench({ launches: true, data: { passwords: [EXPOSED], cards: CARDS } });
  const path = w.file(
    'vault.json',
    vault(
      [
        { title: 'Bank', password: EXPOSED, username: 'ada@firm.example' },
        {
          title: `Router ${UNKNOWN}`,
          password: UNKNOWN,
          url: `https://admin:${UNKNOWN}@router.example/?k=${NOTE}`,
        },
      ],
      [
        { type: 1, name: 'Coded', notes: NOTE, login: { password: EXPOSED, totp: SEED } },
        { type: 3, name: `Visa ${VAULT_CARD}`, card: { number: VAULT_CARD, code: '737' } },
      ],
    ),
  );
  const cards = w.file(
    `${LISTED_CARD}.csv`,
    `id,card_number,cvv\n${LISTED_CARD},${LISTED_CARD},737\nc2,${NOTE},737\n`,
  );
  const dataKey = w.env.EXPOSURE_AUDIT_DATA_KEY!;
  const places: Record<string, Buffer | string> = {};
  const runs: [string[], number][] = [
    [['vault', path, '--dry-run'], 0],
    [['vault', path, '--offline', '--keep'], 3],
    [['resume', 'latest', path], 1],
    [['show', 'latest', '--json'], 0],
    [['show', 'latest', '--row', '2'], 0],
    [['report', 'latest', '--out', 'vault.html'], 0],
    [['report', 'latest', '--out', 'vault.json'], 0],
    [['cards', cards, '--column', 'card_number', '--id-column', 'id', '--dry-run'], 0],
    [['cards', cards, '--column', 'card_number', '--id-column', 'id'], 1],
    [['show', 'latest', '--json'], 0],
    [['report', 'latest', '--format', 'actions'], 0],
    [['activity', '--out', 'activity.csv'], 0],
    [['status'], 0],
  ];
  for (const [index, [args, expected]] of runs.entries()) {
    const { status, stdout, stderr } = await w.run(args);
    expect(status, stderr).toBe(expected);
    places[`the output of run ${index}`] = stdout + stderr;
    for (const file of [w.home, w.temporary, w.cwd].flatMap(filesIn))
      places[`${file} after run ${index}`] = readFileSync(file);
    places[`the decrypted database after run ${index}`] = decryptedDatabase(w.home, dataKey);
  }

  const secrets = [EXPOSED, UNKNOWN, NOTE, SEED, ...CARDS];
  const keys = [w.env.EXPOSURE_AUDIT_API_SECRET!, dataKey, databaseKeyOf(dataKey)];
  const neverKept = [...secrets, ...keys].flatMap((secret) => traces(secret, 10));
  expect(
    found(places, [
      ...neverKept,
      Buffer.from(CARD_PREFIX),
      ...keys.slice(1).map((key) => Buffer.from(key, 'hex')),
    ]),
  ).toEqual([]);
  // The search does find a name, but in the data folder only once that is decrypted.
  const named = found(
    places,
    ['ada@firm.example', 'Bank'].map((name) => Buffer.from(name)),
  ).join();
  expect(named).toContain('the decrypted database');
  expect(named).not.toContain(w.home);

  const requests = JSON.stringify(w.sandbox.requests);
  const neverSent = [...secrets, keys[1]].flatMap((secret) => traces(secret, 11));
  expect(found({ requests }, [...neverSent, Buffer.from('firm.example'), Buffer.from('Bank')])).toEqual([]);
  expect(requests).not.toMatch(new RegExp(`${CARD_PREFIX}\\d|includeRawMatchSource=(1|true)`));
  for (const sent of [hash('sha256', EXPOSED).slice(0, 10), hash('sha256', 'ada@firm.example'), CARD_PREFIX])
    expect(requests).toContain(sent);

  if (process.platform === 'win32') return;
  for (const file of [w.home, ...filesIn(w.home), ...filesIn(w.cwd)])
    expect(statSync(file).mode & 0o077, file).toBe(0);
});
