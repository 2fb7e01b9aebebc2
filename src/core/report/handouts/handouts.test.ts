import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import PostalMime from 'postal-mime';
import { describe, expect, test } from 'vitest';
import { formatDay } from '../../../shared/format.ts';
import { writeHandouts } from '../index.ts';
import { CARDS, PASSWORDS, reportBench, vaultFile } from '../testing/fixtures.ts';
import { csvRows, pdfPages, readJson } from '../testing/readers.ts';
import { fileNamer } from './file-names.ts';

const bench = reportBench();

const COLLECTIONS: Record<string, string[]> = {
  Ledger: ['Treasury'],
  Courier: ['Workshop', 'Treasury/Lenders', 'Treasury'],
  Lathe: ['Workshop'],
  Stray: [],
};
const names = [...new Set(Object.values(COLLECTIONS).flat())];
const each = <Value>(make: (title: string, folders: string[]) => Value) =>
  Object.entries(COLLECTIONS).map(([title, folders]) => make(title, folders));
const password = PASSWORDS.exposed;
const EXPORTS = {
  'Bitwarden JSON': JSON.stringify({
    encrypted: false,
    collections: names.map((name) => ({ id: name, name })),
    items: each((name, collectionIds) => ({ type: 1, name, collectionIds, login: { password } })),
  }),
  'Bitwarden CSV': [
    'collections,type,name,notes,fields,login_uri,login_username,login_password,login_totp',
    ...each((title, folders) => `"${folders.join()}",login,${title},,,,,${password},`),
  ].join('\n'),
  'Keeper JSON': JSON.stringify({
    shared_folders: [],
    records: each((title, folders) => ({ title, password, folders: folders.map((folder) => ({ folder })) })),
  }),
  CXF: JSON.stringify({
    exporterRpId: 'vault.example',
    accounts: [
      {
        collections: names.map((title) => ({
          title,
          items: each((item, folders) => (folders.includes(title) ? [{ item }] : [])).flat(),
        })),
        items: each((id) => ({
          id,
          title: id,
          credentials: [{ type: 'basic-auth', password: { value: password } }],
        })),
      },
    ],
  }),
};

async function owned(owners: Record<string, string>, content = EXPORTS['Bitwarden JSON'], choices = {}) {
  const { id } = await bench.h.audit('vault', content, { series: bench.folder(), ...choices });
  for (const [folder, owner] of Object.entries(owners))
    bench.h.engine.queries.setMarks({ id, target: { folder }, marks: { owner } });
  return id;
}

async function handouts(id: string, path = join(bench.folder(), 'new'), overwrite = false) {
  const saved = await writeHandouts(bench.h.engine, { id }, { path, overwrite });
  return {
    path,
    saved,
    pdf: (name: string) => pdfPages(join(path, `${name}.pdf`)),
    draft: (name: string) => PostalMime.parse(readFileSync(join(path, `${name}.eml`))),
  };
}

describe('an entry in several folders', () => {
  test.each(Object.entries(EXPORTS))('counts once in each, from %s', async (_, content) => {
    const id = await owned({ Treasury: 'Accounts', Workshop: 'Fitters' }, content);
    const { queries } = bench.h.engine;
    const titles = (filter: object) =>
      queries.tableRows({ id, ...filter }).rows.flatMap((line) => ('row' in line ? line.row.title : []));
    expect(queries.folders({ id }).map(({ folder, entries, toFix }) => [folder, entries, toFix])).toEqual([
      ['', 1, 1],
      ['Treasury', 2, 2],
      ['Treasury/Lenders', 1, 1],
      ['Workshop', 2, 2],
    ]);
    expect(titles({ folder: 'Treasury' })).toEqual(['Ledger', 'Courier']);
    expect(titles({ owner: 'Accounts' })).toEqual(['Ledger', 'Courier']);
    expect(titles({ owner: 'Fitters' })).toEqual(['Courier', 'Lathe']);
    expect(titles({ owner: '' })).toEqual(['Stray']);
    expect(titles({ groupBy: 'owner' })).toEqual(['Ledger', 'Courier', 'Courier', 'Lathe', 'Stray']);
  });

  test("is in each owner's report", async () => {
    const id = await owned({ Treasury: 'Accounts', Workshop: 'Fitters' });
    expect(csvRows(await bench.write('csv', { id, owner: 'Accounts' }))).toMatchObject([
      { label: 'Ledger' },
      { label: 'Courier', owner: 'Fitters; Accounts', folder: COLLECTIONS.Courier!.join('; ') },
    ]);
    const { items } = readJson(await bench.write('json', { id, pseudonyms: true }));
    expect(JSON.stringify(items)).not.toMatch(/Treasury|Workshop|Accounts|Fitters/);
  });

  test('is critical if any is, and out of scope only if all are, unless it has marks of its own', async () => {
    const id = await owned({ Treasury: 'Accounts', Workshop: 'Fitters' });
    const { queries } = bench.h.engine;
    const courier = () => queries.entry({ id, row: 2 }).entry;
    queries.setMarks({ id, target: { folder: 'Treasury' }, marks: { critical: true, inScope: false } });
    expect(courier()).toMatchObject({ critical: true, inScope: true });
    queries.setMarks({ id, target: { folder: 'Workshop' }, marks: { inScope: false } });
    expect(courier().inScope).toBe(false);
    queries.setMarks({ id, target: { row: 2 }, marks: { owner: 'Post room', critical: false } });
    expect(courier()).toMatchObject({ owners: ['Post room'], critical: false });
  });
});

test('many folders are marked at once, or none if one is unknown', async () => {
  const id = await owned({});
  const { queries } = bench.h.engine;
  const assign = (folders: string[]) => queries.setMarks({ id, target: { folders }, marks: { owner: 'IT' } });
  expect(() => assign(['Treasury', 'Nowhere'])).toThrow(/no such folder/);
  expect(queries.progress({ id }).owners).toEqual([]);
  assign(['Treasury', 'Workshop']);
  expect(queries.tableRows({ id, owner: 'IT' }).total).toBe(3);
});

test("a handout has its owner's open entries on page one, and nothing of anyone else's", async () => {
  const id = await owned({ Treasury: 'Accounts', Workshop: 'Fitters' });
  const decision = { kind: 'accepted', owner: 'IT', reason: 'Retiring', until: '2099-01-01' } as const;
  bench.h.engine.queries.decideMany({ id, on: { items: [3] }, decision });
  const { path, saved, pdf, draft } = await handouts(id);
  expect(saved.map(({ owner, open }) => [owner, open])).toEqual([
    [null, 1],
    ['Accounts', 2],
    ['Fitters', 1],
  ]);
  expect(readdirSync(path)).toHaveLength(6);
  for (const [name, has, lacks] of [
    ['Accounts', /Ledger.*Courier/s, /Lathe|Stray|Fitters|Workshop/],
    ['Fitters', /Courier/, /Lathe|Ledger|Stray|Accounts|Treasury/],
    ['Unassigned', /Stray/, /Lathe|Ledger|Courier|Accounts|Fitters/],
  ] as const) {
    const [pages, message] = [pdf(name), await draft(name)];
    expect(pages).toHaveLength(1);
    for (const text of [pages[0]!, message.text!]) {
      expect(text).toMatch(has);
      expect(text).toContain('Confidential');
      expect(text.split('Change the password to')).toHaveLength(2);
      expect(text).not.toMatch(lacks);
      expect(text).not.toMatch(new RegExp(`PCI|NIST|${password}`));
    }
    expect(message.headers).toContainEqual(expect.objectContaining({ key: 'x-unsent', value: '1' }));
    expect(message.headers).toContainEqual(
      expect.objectContaining({ key: 'x-uniform-type-identifier', value: 'com.apple.mail-draft' }),
    );
    expect(message.messageId).toBeUndefined();
    expect(
      Buffer.from(message.attachments[0]!.content as ArrayBuffer).equals(
        readFileSync(join(path, `${name}.pdf`)),
      ),
    ).toBe(true);
  }
});

test('an entry is given its due date, leaves the list when done, and returns if it is unchanged', async () => {
  const series = { series: 'monthly' };
  const first = await owned({ Treasury: 'Accounts' }, undefined, series);
  const { queries, results } = bench.h.engine;
  queries.decideMany({
    id: first,
    on: { items: [2] },
    decision: { kind: 'done', owner: '', reason: '', until: null },
  });
  const [page] = (await handouts(first)).pdf('Accounts');
  expect(page).toContain(
    `Due ${formatDay(results.rows(first).find(({ title }) => title === 'Ledger')!.due!)}`,
  );
  expect(page).not.toContain('Courier');
  const { text } = await (await handouts(await owned({}, undefined, series))).draft('Accounts');
  expect(text).toMatch(/Courier.*Marked done, but unchanged.*Ledger/is);
});

test('an owner who changed a password to another exposed one is told so', async () => {
  const bank = (own: string) =>
    owned({ Treasury: 'Accounts' }, vaultFile([{ name: 'Bank', password: own, folder: 'Treasury' }]), {
      series: 'changed',
    });
  const decision = { kind: 'done', owner: '', reason: '', until: null } as const;
  bench.h.engine.queries.decideMany({ id: await bank(password), on: { view: {} }, decision });
  const { text } = await (await handouts(await bank('hunter2'))).draft('Accounts');
  expect(text).toContain('Exposed; New password exposed too');
});

test('an owner whose entries were not checked is told so', async () => {
  const content = vaultFile([{ name: 'Bank', password: PASSWORDS.strong, folder: 'Treasury' }]);
  const { pdf, draft } = await handouts(await owned({ Treasury: 'Accounts' }, content, { offline: true }));
  for (const text of [pdf('Accounts')[0], (await draft('Accounts')).text])
    expect(text).toContain('1 entry was not checked, and may be exposed.');
});

test('an owner stays text in mail headers, and only a plain address is a recipient', async () => {
  const { saved, draft } = await handouts(
    await owned({
      Treasury: 'Ward, Zoë <zoe@quillmere.example>',
      Workshop: 'a@quillmere.example\r\nBcc: b@quillmere.example',
    }),
  );
  const [addressed, broken] = await Promise.all(
    saved.slice(1).map(({ draft: name }) => draft(name.slice(0, -4))),
  );
  expect(addressed!.to).toEqual([{ name: 'Ward, Zoë', address: 'zoe@quillmere.example' }]);
  expect([broken!.to, broken!.bcc]).toEqual([undefined, undefined]);
  expect(broken!.subject).toContain('a@quillmere.example Bcc: b@quillmere.example');
});

test('an owner stays text in file names, and none takes the name of another', () => {
  const owners = [
    'unassigned',
    null,
    'IT',
    'it',
    'IT (2)',
    '../../x',
    'a/b',
    'a\\b',
    'CON',
    'nul.txt',
    '..',
    '.git',
    '-rf',
    'x. ',
    'é',
    'e\u0301',
    'a\u202eb',
    '会'.repeat(200),
    `a.${'会'.repeat(190)}`,
  ];
  const given = owners.map(fileNamer());
  expect(given.slice(0, 5)).toEqual(['unassigned (2)', 'Unassigned', 'IT', 'it (2)', 'IT (2) (2)']);
  expect(new Set(given.map((name) => name.normalize().toLowerCase())).size).toBe(owners.length);
  for (const name of given) {
    expect(name).not.toMatch(/^[.-]|[\\/<>:"|?*\p{C}]|^(con|nul)(\.|$)|^$/iu);
    expect(Buffer.byteLength(`${name}.pdf`)).toBeLessThan(256);
  }
});

test('nothing is written while a file is in the way, unless it may be replaced', async () => {
  const id = await owned({ Treasury: 'Accounts' });
  const path = bench.folder();
  const old = join(path, 'Accounts.eml');
  writeFileSync(old, 'old');
  await expect(handouts(id, path)).rejects.toMatchObject({ code: 'file-exists' });
  await expect(handouts(id, old)).rejects.toMatchObject({ code: 'not-a-folder' });
  expect(readdirSync(path)).toEqual(['Accounts.eml']);
  expect((await (await handouts(id, path, true)).draft('Accounts')).text).toContain('Ledger');
  await expect(handouts(await bench.audit('cards'))).rejects.toMatchObject({ code: 'handouts-need-vault' });
});

test('a handout lists every entry, however many a report would leave out', async () => {
  const logins = Array.from({ length: 60 }, (_, n) => ({ name: `Portal${n}`, password }));
  const { pdf, draft } = await handouts(await owned({}, vaultFile(logins)));
  for (const text of [pdf('Unassigned').join(' '), (await draft('Unassigned')).text!])
    expect(new Set(text.match(/Portal\d+/g)).size).toBe(60);
});

test('a handout of cards has no words about passwords', async () => {
  const { pdf } = await handouts(await owned({}, vaultFile([{ name: 'Visa', card: CARDS.exposed }])));
  expect(pdf('Unassigned')[0]).toMatch(/^Cards to fix .*Ask the issuer/);
  expect(pdf('Unassigned')[0]).not.toMatch(/password/i);
});
