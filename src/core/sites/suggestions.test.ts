import { expect, test } from 'vitest';
import type { Harness } from '../testing/harness.ts';
import { strong, vault } from '../testing/inputs.ts';
import { login, withLists } from './testing/harness.ts';

const TOTP = { methods: ['totp'] };
const LISTED = {
  '2fa': {
    'code.example': TOTP,
    'key.example': { methods: ['u2f'] },
    'plain.code.example': {},
    'mail.suite.example': TOTP,
    'github.io': TOTP,
    'bank.co.uk': TOTP,
  },
  passkeys: { 'code.example': { passwordless: 'allowed' }, 'key.example': { mfa: 'allowed' } },
  'change-password-URLs': {
    'code.example': 'https://id.other.example/password?a=1',
    'key.example': 'javascript:alert(1)',
    'suite.example': 'http://suite.example/password',
  },
};
const at = 'https://www.code.example';

const suggested = (h: Harness) =>
  h.engine.queries.suggestions({ id: 'latest' }).map(({ label, code }) => `${label}: ${code}`);

test('a suggestion is made where the site offers what the entry does not hold, and counts towards nothing', async () => {
  await using h = await withLists(LISTED);
  const hosts = [
    'key.example',
    'plain.code.example',
    'accounts.suite.example',
    'suite.example',
    'wiki.suite.example',
    'ann.github.io',
    'login.co.uk',
  ];
  const audit = await h.audit(
    'vault',
    vault([
      login('Neither', at, { username: 'ann@firm.example' }),
      login('Has a code', at, { totp: 'JBSWY3DPEHPK3PXP' }),
      login('Has a passkey', at, { hasPasskey: true }),
      login('Passkey apart', at, { username: 'bob@firm.example' }),
      login('The passkey', at, { username: 'bob@firm.example', password: '', hasPasskey: true }),
      ...hosts.map((host) => login(host, `https://${host}`)),
    ]),
  );
  expect(suggested(h)).toEqual([
    'Neither: second-factor',
    'Neither: passkey',
    'Has a code: passkey',
    'Has a passkey: second-factor',
    'Passkey apart: second-factor',
    'key.example: second-factor',
    'plain.code.example: passkey',
    'accounts.suite.example: second-factor',
    'suite.example: second-factor',
  ]);
  expect([audit.needsAction, h.engine.queries.tasks({ status: 'all' })]).toEqual([false, []]);
  expect(h.engine.queries.tableRows({ id: audit.id, suggestion: 'passkey' })).toMatchObject({
    total: 3,
    rows: [{ row: { title: 'Neither' } }, { row: { title: 'Has a code' } }, { row: { number: 7 } }],
  });
});

test('a dismissal holds through other marks, a new password and another format, until it is taken back', async () => {
  await using h = await withLists(LISTED);
  const mark = (target: { row: number } | { folder: string }, marks: object) =>
    h.engine.queries.setMarks({ id: 'latest', target, marks });
  await h.audit(
    'vault',
    vault([login('Work', at, { username: 'ann' }), login('Old', at, { username: 'bob', folder: 'Attic' })]),
    { series: 'Team' },
  );
  mark({ row: 1 }, { dismissed: ['passkey'] });
  mark({ row: 1 }, { owner: 'Ann' });
  mark({ folder: 'Attic' }, { dismissed: ['second-factor'] });
  mark({ folder: 'Attic' }, { dismissed: ['passkey'] });
  expect(suggested(h)).toEqual(['Work: second-factor']);

  await h.audit(
    'vault',
    `folder,title,url,username,password\nAttic,Old,${at},bob,${strong(1)}\n,Work,${at},ann,${strong(2)}\n`,
    { series: 'Team' },
  );
  expect(suggested(h)).toEqual(['Work: second-factor']);
  mark({ row: 2 }, { dismissed: [] });
  expect(suggested(h)).toEqual(['Work: second-factor', 'Work: passkey']);
  expect(h.engine.queries.entry({ id: 'latest', row: 2 }).entry.owner).toBe('Ann');
});

test('a password is changed at the listed page if that is HTTPS, and otherwise at the standard address', async () => {
  await using h = await withLists(LISTED);
  const urls = [
    'http://login.code.example',
    'https://key.example',
    'https://suite.example',
    'http://unlisted.example',
  ];
  const { id } = await h.audit('vault', vault(urls.map((url, index) => login(`Entry ${index}`, url))));
  expect(urls.map((_, index) => h.engine.queries.entry({ id, row: index + 1 }).changePassword)).toEqual([
    { url: 'https://id.other.example/password?a=1', isListed: true },
    { url: 'https://key.example/.well-known/change-password', isListed: false },
    { url: 'https://suite.example/.well-known/change-password', isListed: false },
    null,
  ]);
});
