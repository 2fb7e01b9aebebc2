import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import type { TableView } from '../../shared/table.ts';
import { writeActionList } from '../report/index.ts';
import { harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';

const DONE = { kind: 'done', owner: '', reason: '', until: null } as const;
/** Each is an ID, whether its card is exposed, and what the customer spends. */
const CUSTOMERS = [
  ['cus_1', true, '900'],
  ['cus_2', true, '"$1,200.50"'],
  ['0042', true, '-5'],
  ['42', true, '85.5'],
  ['Ab', true, ''],
  ['aB', false, '1'],
  ['twice', true, '85.25'],
  ['twice', true, '10'],
  ['once', true, '9'],
  ['once', false, '1'],
  ['=sum', true, '2'],
  ['clean', false, '1'],
] as const;

async function shop() {
  const cards = CUSTOMERS.flatMap(([, isExposed], index) => (isExposed ? card(index) : []));
  const h = await harness({ sandbox: { data: { cards: [...cards, card(99)], otherCardsPerPrefix: 0 } } });
  const lines = CUSTOMERS.map(([id, , spend], n) => `${id},${card(n)},${spend},c${n}@shop.example,123`);
  const content = ['customer_id,card_number,spend,email,cvv', ...lines].join('\n');
  async function audit(text: string) {
    const input = { kind: 'cards' as const, files: [{ text }], columns: { carry: [3, 4] } };
    return (await (await h.engine.open(input, h.access)).run({ series: 'shop' })).id;
  }
  const id = await audit(content);
  async function match(list: string | Buffer, inAudit = id) {
    const found = await h.engine.matchList(inAudit, { files: [{ path: h.file('list', list) }] });
    const left = found.unmatched.map(({ line, text, why }) => `${line} ${text} ${why}`);
    return { ...found, open: found.open.toSorted((one, other) => one - other), left };
  }
  async function actions(forSupport: boolean) {
    const path = h.file('actions.csv', '');
    await writeActionList(h.engine, id, { path, overwrite: true }, { forSupport });
    return parse(readFileSync(path), { bom: true });
  }
  return Object.assign(h, { id, content, auditAgain: audit, match, actions });
}

test('IDs are taken as people send them, and none is guessed', async () => {
  await using h = await shop();
  for (const list of [
    'cus_1\ncus_2\n',
    '\ufeffCustomer ID\r\n CUS_1\u00a0\r\n\r\nCus_2\u200b\r\ncus_1',
    'cus_1, cus_2',
    'cus_1,phoned\ncus_2,contacted',
    '- cus_1,\n2. "cus_2".',
    'Ann Lee\tcus_1\tphoned\nBo Wu\tcus_2\t',
    'Week 3;;\nNo.;Customer ID;Note\n1;cus_1;see 42\n2;cus_2;42',
  ])
    expect(await h.match(list), list).toMatchObject({ open: [1, 2], left: [] });

  expect(await h.match(`Ab\naB\nAB\ntwice\nonce\nclean\n042\ncus_9\n${card(0)}\n=SUM`)).toMatchObject({
    open: [5, 9, 11],
    left: [
      '2 aB nothing-open',
      '3 AB several',
      '4 twice several',
      '6 clean nothing-open',
      '7 042 unknown',
      '8 cus_9 unknown',
      '9 [withheld] unknown',
    ],
  });
  expect(
    await h.match('id,Contacted?\ncus_1,Yes\ncus_2,no answer\n42,\nonce,3/4/2026\nAb,4 Mar 2026'),
  ).toMatchObject({
    open: [1, 5, 9],
    left: ['3 cus_2 unticked', '4 42 unticked'],
  });
  expect(
    await h.match(
      'id,Customer contacted\ncus_1,2026-03-04T09:30Z\ncus_2,3/4/2026 no answer\n42,2 Mar - wrong number\nonce,no\nAb,"March 4th, 2026 9:30 am"',
    ),
  ).toMatchObject({ open: [1, 5], left: ['3 cus_2 unticked', '4 42 unticked', '5 once unticked'] });
  await expect(h.match('cus_1,cus_2\n42,once')).rejects.toMatchObject({ code: 'list-unclear' });
});

test('a date counts as a contact with any time of day, and a phone number is none', async () => {
  await using h = await shop();
  const ticked = async (cell: string) =>
    (await h.match(`id,Contacted by support\ncus_1,"${cell}"`)).open.length > 0;
  for (const date of [
    'March 2, 2026 at 2:30 PM',
    '2026-03-02 14:30 CET',
    '2026-03-02T14:30:00.250+01:00',
    '3/2/2026 2:30 p.m.',
    "2 Mar '26",
    '2-Mar',
    '02.03.2026 14:30 Uhr',
    '01.03.2026.',
    '01/03/2026 - 10:30',
    '46083.4375',
  ])
    expect(await ticked(date), date).toBe(true);
  for (const other of ['07700 900123', '555-123-4567', '2 Mar 14:30 busy', 'No'])
    expect(await ticked(other), other).toBe(false);
});

test('a file to audit is no list, and nothing of a wrong file is quoted', async () => {
  await using h = await shop();
  for (const file of [h.content, 'name,password\ncus_1,hunter2', vault([{ title: 'cus_1', password: 'x' }])])
    await expect(h.match(file)).rejects.toMatchObject({ code: 'not-a-list' });
  await expect(h.match('hunter2\nswordfish')).rejects.toMatchObject({
    code: 'item-not-found',
    message: expect.not.stringContaining('hunter2'),
  });
});

test('both action lists come back from a spreadsheet, and leave the task of the file open', async () => {
  await using h = await shop();
  const exposed = [1, 2, 3, 4, 5, 7, 8, 9, 11];
  for (const forSupport of [true, false]) {
    const saved = (await h.actions(forSupport)).map((row) =>
      row.map((cell) => cell.replace(/^0+(?=\d+$)/, '')),
    );
    const text = saved
      .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(';'))
      .join('\r\n');
    const sheet = saved.map((row) => row.map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell)));
    for (const list of [Buffer.from(`\ufeff${text}`, 'utf16le'), await writeXlsx(sheet).toBuffer()])
      expect(await h.match(list)).toMatchObject({ open: exposed, left: [] });
  }

  const [header = [], first = [], second = []] = await h.actions(true);
  expect(header).toEqual(['email', 'spend', 'merchant_id', 'card', 'priority', 'due', 'action', 'task']);
  const line = (id = '', { 3: ending, 7: task } = first) => `merchant_id,card,task\n${id},${ending},${task}`;
  expect((await h.match(line(second[2]))).unmatched).toMatchObject([{ why: 'several' }]);

  h.engine.queries.decideMany({ id: h.id, on: { view: {}, only: [1, 2] }, decision: DONE });
  expect(await h.match('cus_1\n42')).toMatchObject({ open: [4], decided: [1] });
  expect(await h.actions(true)).toHaveLength(1 + exposed.length - 2);

  // Contacting a customer about one card says nothing of the next.
  const later = await h.auditAgain(h.content.replace(card(0), card(99)));
  expect((await h.match(line('cus_1', first), later)).left).toEqual(['2 cus_1 other-card']);
});

test("a list names a vault's entries or addresses, and the tasks that a spot check lacks", async () => {
  await using h = await harness({ sandbox: { data: { passwords: [strong(1), strong(2)] } } });
  const entries = [1, 2].map((n) => ({
    title: `Bank, ${n}`,
    password: strong(n),
    username: 'ann@firm.example',
  }));
  await h.audit('vault', vault(entries), { series: 'staff' });
  const { id } = await h.audit('vault', vault(entries.slice(1)), { series: 'staff', whole: false });
  const { open } = await h.engine.matchList(id, { files: [{ text: 'bank, 1\nBank, 2' }] });
  expect(h.engine.queries.decideMany({ id, on: { view: {}, only: open }, decision: DONE }).count).toBe(2);
  expect(h.engine.queries.tasks({})).toEqual([]);
  expect(await h.engine.matchList(id, { files: [{ text: 'Ann@firm.example' }] })).toMatchObject({
    kind: 'email',
  });
});

test('a carried column sorts numbers as numbers, with empty cells last, page after page', async () => {
  await using h = await shop();
  function sorted(id: string, view: TableView) {
    const cells: (string | undefined)[] = [];
    for (let after: string | null | undefined; after !== null;) {
      const page = h.engine.queries.tableRows({ id, ...view, sort: 'carried:spend', after, limit: 2 });
      cells.push(...page.rows.map((line) => ('row' in line && line.row.items[0]?.carried.spend) || ''));
      after = page.next;
    }
    return cells;
  }
  const rising = ['-5', '2', '9', '10', '85.25', '85.5', '900', '$1,200.50'];
  const empty = ['', '', '', '', ''];
  expect(sorted(h.id, {})).toEqual([...rising, ...empty]);
  expect(sorted(h.id, { descending: true })).toEqual([...rising.toReversed(), ...empty]);

  const german = ['9,5', '10,25 €', '1.200', '1.200,01'];
  const lines = german.map((spend, n) => `k${n};${card(n)};${spend};k@shop.example`).reverse();
  const id = await h.auditAgain(['customer_id;card_number;spend;email', ...lines].join('\n'));
  expect(sorted(id, { search: 'k@shop' })).toEqual(german);
});
