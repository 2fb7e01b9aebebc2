import { hash } from 'node:crypto';
import { hostname } from 'node:os';
import { beforeAll, describe, expect, test } from 'vitest';
import { REPORT_FORMATS } from '../../shared/reports.ts';
import { AUDIT_KINDS, type AuditKind } from '../../shared/verdicts.ts';
import { CARDS, LOGINS, PASSWORDS, reportBench, vaultFile } from './testing/fixtures.ts';
import { everythingIn } from './testing/readers.ts';

const bench = reportBench();
const ids = {} as Record<AuditKind, string>;

const SECRETS = [
  ...Object.values(PASSWORDS).flatMap((password) => [password, hash('sha256', password).slice(0, 10)]),
  ...Object.values(CARDS).map((number) => number.slice(0, 8)),
  'JBSWY3DPEHPK3PXP',
  'planted-note-text',
  'planted-url-token',
  'sandbox-secret',
  'criminal.example',
];

const NAMES: Record<AuditKind, string[]> = {
  vault: [
    'Brambleton',
    'Marrowby',
    'Thackeray',
    'tindall',
    'Treasury',
    'Gwendolyn',
    'Fairweather',
    'ottoline',
    'fennwick',
  ],
  cards: ['Ashgrove', 'Corfield', 'Dunmarrow', 'fennwick'],
  emails: ['ottoline', 'quillmere', 'fennwick'],
};
const OTHER_NAMES = [
  'Wrenfield',
  'Oddingley',
  'hesketh',
  'Saltcote',
  'Workshop',
  'Vanished',
  'perpetua',
  'Birkdale',
];

beforeAll(async () => {
  const { queries } = bench.h.engine;
  const earlier = vaultFile([...LOGINS, { name: 'Vanished', password: 'letmein' }]);
  await bench.audit('vault', earlier, { series: 'Wrenfield vault' });
  ids.vault = await bench.audit('vault', undefined, { series: 'Wrenfield vault' });
  ids.cards = await bench.audit('cards');
  ids.emails = await bench.audit('emails');
  queries.setMarks({ id: ids.vault, target: { folder: 'Treasury' }, marks: { owner: 'Gwendolyn' } });
  const item = queries.items({ id: ids.vault, kind: 'password', verdict: 'exposed' }).rows[0]!.number;
  const decision = {
    kind: 'accepted',
    owner: 'Gwendolyn',
    reason: 'Fairweather agreed',
    until: '2099-01-01',
  } as const;
  queries.decideMany({ id: ids.vault, on: { items: [item] }, decision });
});

function found(text: string, words: string[]): string[] {
  const folded = text.toLowerCase();
  return words.filter((word) => folded.includes(word.toLowerCase()));
}

describe.each(REPORT_FORMATS)('%s', (format) => {
  test.each(AUDIT_KINDS)('of %s has the names and none of the secrets', async (kind) => {
    const scope = `Includes ${CARDS.clean}`;
    const text = await everythingIn(await bench.write(format, { id: ids[kind], scope }), format);
    expect(found(text, NAMES[kind])).toEqual(NAMES[kind]);
    expect(found(text, [...SECRETS, bench.h.access.dataKey.hex])).toEqual([]);
  });

  test.each(AUDIT_KINDS)('of %s with pseudonyms has no name', async (kind) => {
    const text = await everythingIn(await bench.write(format, { id: ids[kind], pseudonyms: true }), format);
    expect(text).toMatch({ vault: /Entry 1/, cards: /Card 1/, emails: /Address 1/ }[kind]);
    const machine = [`@${hostname()}`, bench.h.engine.queries.audit({ id: ids[kind] }).operator, '127.0.0.1'];
    expect(
      found(text, [
        ...Object.values(NAMES).flat(),
        ...OTHER_NAMES,
        ...machine,
        'ending 1486',
        ',1486,',
        '"1486"',
      ]),
    ).toEqual([]);
  });

  test('with pseudonyms does not name its filter', async () => {
    const options = { id: ids.vault, pseudonyms: true, folder: 'Treasury', owner: 'Gwendolyn' };
    const text = await everythingIn(await bench.write(format, options), format);
    expect(text).toContain('Owner 1');
    expect(found(text, NAMES.vault)).toEqual([]);
  });

  test("for one folder has nothing of another's", async () => {
    const text = await everythingIn(await bench.write(format, { id: ids.vault, folder: 'Treasury' }), format);
    expect(text).toContain('Brambleton');
    expect(found(text, ['Marrowby', 'tindall', 'Workshop', 'Saltcote', 'Thackeray', 'Vanished'])).toEqual([]);
  });
});
