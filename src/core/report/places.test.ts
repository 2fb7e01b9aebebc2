import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { harness } from '../testing/harness.ts';
import { card, strong } from '../testing/inputs.ts';
import { writeActionList } from './index.ts';
import { createPseudonyms } from './model/pseudonyms.ts';

const workbook = (sheets: Record<string, string[][]>) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

test('the action list gives the sheet and line of a card, and the audit names the sheet left out', async () => {
  await using h = await harness({
    sandbox: { data: { cards: [{ cardNumber: card(2), exposureIds: ['a'] }] } },
  });
  const [input, path] = [join(h.folder, '..', 'cards.xlsx'), join(h.folder, '..', 'actions.csv')];
  const sheets = { Cover: [['Read me']], May: [['pan'], [card(1)]], June: [['Total'], ['pan'], [card(2)]] };
  writeFileSync(input, await workbook(sheets));
  const draft = await h.engine.open({ kind: 'cards', files: [{ path: input }] }, h.access);
  const leftOut = { text: expect.stringContaining('Left out 1 row (sheet “Cover”, row 1)') };
  expect((await draft.preview({})).notices).toContainEqual(expect.objectContaining(leftOut));
  const audit = await draft.run({});
  expect(audit.notices).toContainEqual(expect.objectContaining(leftOut));

  await writeActionList(h.engine, audit.id, { path, overwrite: true });
  expect(parse(readFileSync(path), { bom: true, columns: true })).toMatchObject([
    { file: 'cards.xlsx', row: '2', sheet: 'June', line: '3' },
  ]);
  const pseudonyms = createPseudonyms(audit);
  const items = Array.from(h.engine.results.items(audit.id, 'row'), pseudonyms.item);
  expect(JSON.stringify([pseudonyms.audit, items])).not.toMatch(/Cover|June/);
});

test("a sheet's name that holds a password is withheld", async () => {
  await using h = await harness();
  const path = join(h.folder, '..', 'logins.xlsx');
  const logins = [
    ['Title', 'Password'],
    ['A', strong(1)],
  ];
  writeFileSync(path, await workbook({ [`a ${strong(1)}`]: logins, [`b ${strong(1)}`]: [['Read me']] }));
  const audit = await (
    await h.engine.open({ kind: 'vault', files: [{ path }] }, h.access)
  ).run({ offline: true });
  const items = [...h.engine.results.items(audit.id, 'row')];
  expect(items).toMatchObject([{ sheet: '[withheld]', line: 2 }]);
  expect(JSON.stringify(audit)).not.toContain(strong(1));
});

test('a line counts the lines of notes, and a re-check keeps it', async () => {
  await using h = await harness();
  const text = `title,password,note\nA,${strong(1)},"one\ntwo"\n\nB,${strong(2)},\n`;
  const { id } = await h.audit('vault', text, { keep: true });
  const again = await h.engine.recheck(id, h.access);
  expect([...h.engine.results.items(again.id, 'row')]).toMatchObject([
    { row: 1, sheet: null, line: 2 },
    { row: 2, sheet: null, line: 5 },
  ]);
});
