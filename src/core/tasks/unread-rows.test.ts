// A row that cannot be read is no evidence that a secret has changed or gone.
import { expect, test } from 'vitest';
import { card, strong } from '../testing/inputs.ts';
import { serving, statuses, taskOf } from '../testing/tasks.ts';

const twenty = Array.from({ length: 20 }, (_, index) => index + 1);
const masked = (pan: string) => `************${pan.slice(-4)}`;
const mistyped = (pan: string) => pan.slice(0, -1) + ((Number(pan.at(-1)) + 1) % 10);
const lines = (header: string, row: (one: number) => string) => [header, ...twenty.map(row)].join('\n');
const customers = lines('customer_id,card_number', (one) => `cus_${one},${card(one)}`);
const bareCards = lines('card_number', (one) => card(one));
const numberedCards = lines('id,card_number', (one) => `${one},${card(one)}`);
const staff = lines('email', (one) => `user${one}@firm.example`);
const browser = lines(
  'name,url,username,password',
  (one) => `Site ${one},https://s${one}.example,,${strong(one)}`,
);
const KNOWN = { cards: [card(7)], addresses: ['user7@firm.example'], passwords: [strong(7)] };
const without = (file: string, text: string) => file.replace(new RegExp(`\n.*${text}.*`), '');

test.for([
  ['a card with no ID is rounded', 'cards', bareCards, card(7), '4.53202E+15'],
  ['a card with no ID is mistyped', 'cards', bareCards, card(7), mistyped(card(7))],
  ['a card with no ID becomes a token', 'cards', bareCards, card(7), 'tok_1a2b3c4d'],
  ['a card whose ID counts rows becomes a token', 'cards', numberedCards, card(7), 'tok_1a2b3c4d'],
  ['a card is masked and loses its ID', 'cards', customers, `cus_7,${card(7)}`, `,${masked(card(7))}`],
  ["a customer's card is mistyped", 'cards', customers, card(7), mistyped(card(7))],
  ['an address is mistyped', 'emails', staff, 'user7@', 'user7 at '],
  ['a login is torn', 'vault', browser, `Site 7,https://s7.example,,${strong(7)}`, 'a,b,c,d,e,f,g'],
])('an exposure stays open, month after month, when %s', async ([, kind, file, was, is]) => {
  await using h = await serving(KNOWN);
  const first = await h.audit(kind, file, { series: 'One' });
  const [{ id, priority, due }] = h.engine.queries.tasks({});
  const damaged = file.replace(was, is);
  for (const later of [damaged, `${damaged}\n`, file]) {
    const audit = await h.audit(kind, later, { series: 'One', whole: true });
    expect(h.engine.queries.tasks({})).toMatchObject([{ id, priority, due, reasons: ['exposed'] }]);
    expect(h.engine.queries.compare({ oldId: first.id, newId: audit.id }).counts.gone).toBe(0);
  }
});

test('a row that has always been unreadable does not keep a leaver open', async () => {
  await using h = await serving(KNOWN);
  await h.audit('emails', `${staff}\nask the office`, { series: 'Staff' });
  await h.audit('emails', 'user7@firm.example', { series: 'Staff' });
  await h.audit('emails', without(`${staff}\nask the office`, 'user7@'), { series: 'Staff' });
  expect(statuses(h)).toEqual({ 'user7@firm.example': 'gone' });
});

test("a guest's masked card that was always there does not take over a leaver's task", async () => {
  await using h = await serving(KNOWN);
  const file = `${customers}\n,${masked(card(7))}`;
  await h.audit('cards', file, { series: 'Shop' });
  await h.audit('cards', `${without(file, 'cus_7,')}\n,${masked(card(77))}`, { series: 'Shop' });
  expect(statuses(h)).toEqual({ cus_7: 'gone' });
});

test('a token with an ID of its own keeps nothing open in a series that began with a spot check', async () => {
  await using h = await serving(KNOWN);
  await h.audit('cards', customers, { series: 'Shop', whole: false });
  await h.audit('cards', customers.replace(`cus_7,${card(7)}`, 'cus_99,tok_1a2b3c4d'), { series: 'Shop' });
  expect(statuses(h)).toEqual({ cus_7: 'gone' });
});

test('one card is a spot check of a list whose other cards were masked', async () => {
  await using h = await serving(KNOWN);
  const mostlyMasked = lines('card_number', (one) => (one === 7 ? card(one) : masked(card(one))));
  await h.audit('cards', mostlyMasked, { series: 'Shop' });
  expect((await h.audit('cards', card(99), { series: 'Shop' })).extent).toBe('partial');
});

test("another customer's token does not keep a card open, and a readable file settles a doubt", async () => {
  await using h = await serving(KNOWN);
  await h.audit('cards', customers, { series: 'Shop' });
  await h.audit('cards', customers.replace(`cus_7,${card(7)}`, ',4.53202E+15'), { series: 'Shop' });
  expect(statuses(h)).toEqual({ cus_7: 'open' });
  await h.audit('cards', customers.replace(`cus_7,${card(7)}`, 'cus_99,tok_1a2b3c4d'), { series: 'Shop' });
  expect(statuses(h)).toEqual({ cus_7: 'gone' });
});

test.for([
  ['cards', bareCards, /\d{16}/g, '4.53202E+15'],
  ['emails', lines('name,email', (one) => `Ann,user${one}@firm.example`), /user\d+@firm.example/g, ''],
])('a file of %s that is mostly blank or damaged is a spot check', async ([kind, file, value, damage]) => {
  await using h = await serving(KNOWN);
  await h.audit(kind, file, { series: 'One' });
  let kept = 0;
  const later = file.replace(value, (text) => (kept++ < 3 ? text : damage));
  expect((await h.audit(kind, later, { series: 'One' })).extent).toBe('partial');
  expect(Object.values(statuses(h))).toEqual(['open']);
});

test.for([
  [card(77), 'tok_1a2b3c4d'],
  ['tok_1a2b3c4d', card(77)],
])('a new card is no fix while another of that customer cannot be read: %s, %s', async ([one, other]) => {
  await using h = await serving(KNOWN);
  await h.audit('cards', customers, { series: 'Shop' });
  await h.audit('cards', customers.replace(card(7), `${one}\ncus_7,${other}`), { series: 'Shop' });
  expect(taskOf(h, 'cus_7')).toMatchObject({ status: 'open', reasons: ['exposed'] });
});

test("a card that one series finds exposed is so in another that holds that customer's masked copy", async () => {
  await using h = await serving(KNOWN);
  const copy = customers.replace(/\d{16}/g, masked);
  await h.audit('cards', `${copy}\ncus_98,${card(98)}\ncus_99,${masked(card(7))}`, { series: 'Gateway' });
  await h.audit('cards', customers, { series: 'Shop' });
  expect(h.engine.queries.tasks({ series: 'Gateway' })).toMatchObject([
    { label: 'cus_7', reasons: ['exposed'] },
  ]);
});
