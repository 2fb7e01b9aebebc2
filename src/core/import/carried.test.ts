import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decryptedDatabase } from '../testing/database.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card } from '../testing/inputs.ts';

async function carrying(
  h: Harness,
  kind: 'cards' | 'emails',
  lines: string[],
  carry: (string | number)[],
  choices = {},
) {
  const files = [{ path: h.file('list.csv', lines.join('\n')) }];
  const draft = await h.engine.open(
    { kind, files, columns: { carry, roles: kind === 'cards' ? { number: 2 } : {} } },
    h.access,
  );
  return { ...(await draft.run(choices)), input: { files } };
}
const carried = (h: Harness, { id }: { id: string }) =>
  [...h.engine.results.items(id)].map((item) => item.carried);
const onDisk = ({ folder }: Harness) =>
  readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, 'latin1'))
    .concat(decryptedDatabase(folder).toString('latin1'))
    .join();

test("only a matched card's cells reach the disk, also when the audit is resumed", async () => {
  await using h = await harness({ sandbox: { data: { cards: [card(1)] } } });
  const lines = [
    'id,card_number,expiry,email,plan',
    `a,${card(1)},03/37,ann@shop.example,Gold`,
    `b,${card(2)},04/38,ben@shop.example,Tin`,
  ];
  const audit = await carrying(h, 'cards', lines, ['Email', 5], { offline: true });
  expect(onDisk(h)).not.toMatch(/@shop|2037-03/);
  await h.engine.resume(audit.id, audit.input, h.access);
  expect(carried(h, audit)).toEqual([{ email: 'ann@shop.example', plan: 'Gold' }, {}]);
  expect([...h.engine.results.items(audit.id)].map((item) => item.card!.expiry)).toEqual(['2037-03', null]);
  expect(onDisk(h)).toContain('ann@shop');
  expect(onDisk(h)).not.toMatch(/ben@shop|2038-04/);
});

test('a column of secrets is refused whatever its header, and so is one that is missing', async () => {
  await using h = await harness();
  const rows = [1, 2, 3].map((n) => `c${n},${card(n)},12${n},hunter${n}!,${card(n + 10)},94${n}`);
  const lines = ['id,card_number,cvv,password,backup,extra', ...rows];
  for (const column of ['card_number', 'cvv', 'password', 'backup', 'extra'])
    await expect(carrying(h, 'cards', lines, [column])).rejects.toMatchObject({ code: 'cannot-carry' });
  await expect(carrying(h, 'cards', lines, ['plan'])).rejects.toMatchObject({ code: 'unknown-column' });
  await expect(carrying(h, 'emails', ['email,password', 'a@firm.example,x'], [2])).rejects.toMatchObject({
    code: 'cannot-carry',
  });
  expect(h.engine.queries.listAudits({})).toEqual([]);
});

test('a stray secret in a carried cell is withheld', async () => {
  const notes = [
    `old card ${card(99)}`,
    'cvv 588',
    '588',
    'password: hunter2',
    'Rang twice',
    'Moved',
    'Paid',
  ];
  await using h = await harness({ sandbox: { data: { cards: notes.map((_, n) => card(n)) } } });
  const lines = ['id,card_number,note', ...notes.map((note, n) => `c${n},${card(n)},${note}`)];
  expect(carried(h, await carrying(h, 'cards', lines, ['note'])).map(({ note }) => note)).toEqual([
    ...Array(4).fill('[withheld]'),
    ...notes.slice(4),
  ]);
});

test("an address's cells wait sealed, and appear when a re-check finds a match", async () => {
  await using h = await harness({ sandbox: { data: { addresses: ['a@firm.example'] } } });
  const lines = ['name,email,manager', 'Ann Lee,a@firm.example,Zoë', 'Ben Okafor,b@firm.example,Yan'];
  const audit = await carrying(h, 'emails', lines, ['name', 'manager'], { keep: true, offline: true });
  await h.engine.resume(audit.id, null, h.access);
  expect(carried(h, audit)).toEqual([{ name: 'Ann Lee', manager: 'Zoë' }, {}]);
  expect(onDisk(h)).not.toContain('Okafor');
  h.sandbox.addData({ addresses: ['b@firm.example'] });
  expect(carried(h, await h.engine.recheck(audit.id, h.access))[1]).toEqual({
    name: 'Ben Okafor',
    manager: 'Yan',
  });
});

test.for(['pwd_hash', 'ntlm', 'old_pwd', 'Altes Passwort'])('a column called %s is refused', async (name) => {
  await using h = await harness();
  await expect(carrying(h, 'emails', [`email,${name}`, 'a@firm.example,x'], [name])).rejects.toMatchObject({
    code: 'cannot-carry',
  });
});

test.for([
  ['email,name,dept,password,manager', 'ann@firm.example,Sales,Tr0ub4dor&3,Zoe'],
  ['email,name,password,dept,manager', 'ann@firm.example,Smith, Ann,Tr0ub4dor&3,Sales,'],
])('a password that a shifted row puts under a carried column is withheld: %s', async (lines) => {
  await using h = await harness({ sandbox: { data: { addresses: ['ann@firm.example'] } } });
  await carrying(h, 'emails', lines, ['dept']);
  expect(onDisk(h)).toContain('[withheld]');
  expect(onDisk(h)).not.toContain('Tr0ub4dor');
});
