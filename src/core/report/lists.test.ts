import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { REPORT_FORMATS, whomReportNames } from '../../shared/reports.ts';
import { clock, harness } from '../testing/harness.ts';
import { card } from '../testing/inputs.ts';
import { reportHtml, writeActionList, writeChanges, writePeriodPack, writeReport } from './index.ts';
import { everythingIn, zipMembers } from './testing/readers.ts';

const FORMULA = '=HYPERLINK(1)\u001b[2J';

/** Two audits, a month apart. By the second, one more card has a match and one has expired. */
async function twoMonths() {
  const time = clock();
  const h = await harness({ now: time.now, sandbox: { data: { cards: [card(1)] } } });
  const content = [
    'customer_id,card_number,expiry,notes',
    `ann,${card(1)},01/20,Ann Lee`,
    `ben,${card(2)},02/35,${FORMULA}`,
    `cat,${card(3)},03/26,Cat Roe`,
  ].join('\n');
  const input = {
    kind: 'cards' as const,
    files: [{ path: h.file('cards.csv', content) }],
    columns: { carry: ['notes'] },
  };
  const before = await (await h.engine.open(input, h.access)).run({});
  time.addDays(35);
  h.sandbox.addData({ cards: [card(2)] });
  const { id } = await (await h.engine.open(input, h.access)).run({});
  const target = { path: h.file('out', ''), overwrite: true };
  const text = () => readFileSync(target.path, 'utf8');
  const rows = () => parse(text(), { columns: true, bom: true }) as Record<string, string>[];
  return Object.assign(h, { before, id, target, text, rows });
}

test('the action list is ranked and dated, and carried text stays text', async () => {
  await using h = await twoMonths();
  await writeActionList(h.engine, h.id, h.target);
  expect(h.rows()).toMatchObject([
    {
      merchant_id: 'ben',
      first_seen: '2026-04-05',
      change: 'new',
      expiry: '2035-02',
      exposure_iso_dates: '2025-08-01',
      priority: 'Fix this week',
    },
    {
      merchant_id: 'ann',
      first_seen: '2026-03-01',
      change: 'open',
      expiry: '2020-01',
      priority: 'Review',
      carried_notes: 'Ann Lee',
    },
  ]);
  expect(h.rows()[0]!.carried_notes).toMatch(/^'=HYPERLINK/);
  expect(h.text()).not.toContain('\u001b');
  expect(await writeActionList(h.engine, h.id, h.target, { onlyNew: true })).toEqual({ rows: 1 });
  expect(h.rows().map((row) => row.merchant_id)).toEqual(['ben']);
});

test('a decided card comes last in the action list, with no priority', async () => {
  await using h = await twoMonths();
  const decision = { kind: 'false-match', owner: '', reason: '', until: null } as const;
  h.engine.queries.decideMany({ id: h.id, on: { items: [2] }, decision });
  await writeActionList(h.engine, h.id, h.target);
  expect(h.rows().map((row) => `${row.merchant_id}:${row.priority}`)).toEqual(['ann:Review', 'ben:']);
});

test('only-new narrows the lists and not the counts, and pseudonyms withhold what is carried', async () => {
  await using h = await twoMonths();
  const { id, engine, target, access } = h;
  await writeReport(engine, { id, onlyNew: true }, 'json', target, access.dataKey);
  const report = JSON.parse(h.text());
  expect(report.items.map((item: { label: string }) => item.label)).toEqual(['ben', 'cat']);
  expect(report.counts.items.card.exposed).toBe(2);
  expect(await reportHtml(engine, { id })).toMatch(/>ann</);
  expect(await reportHtml(engine, { id, onlyNew: true })).not.toMatch(/>ann</);
  for (const format of ['json', 'csv', 'html'] as const) {
    await writeReport(engine, { id, pseudonyms: true }, format, target, access.dataKey);
    expect(h.text()).not.toMatch(/Ann Lee|HYPERLINK|2035-02/);
  }
});

test('carried columns go only where the Report screen says: never into a pack, a PDF or a page', async () => {
  await using h = await twoMonths();
  const { id, engine, target, access } = h;
  const audit = engine.queries.audit({ id });
  for (const format of REPORT_FORMATS) {
    await writeReport(engine, { id }, format, target, access.dataKey);
    const text = await everythingIn(target.path, format);
    const isPlain = ['csv', 'json', 'xlsx'].includes(format);
    expect(text, format).toContain('ben');
    expect(text.includes('Ann Lee'), format).toBe(isPlain);
    expect(whomReportNames(audit, {}, format).includes('the 2 with a match also by “notes”'), format).toBe(
      isPlain,
    );
  }
  await writePeriodPack(engine, { since: '2026-01-01', until: '2026-12-31' }, target, access.dataKey);
  const members = await zipMembers(target.path);
  expect(String(members.get('01-cards.csv'))).toContain('ben');
  expect([...members.values()].join()).not.toMatch(/Ann Lee|HYPERLINK/);

  expect(whomReportNames(audit, {}, 'pack')).toMatch(/^It names the file's 3 cards, by your customers' IDs/);
  expect(whomReportNames(audit, {}, 'pdf')).toMatch(/^It names the cards that need attention/);
  expect(whomReportNames(audit, { pseudonyms: true }, 'csv')).toMatch(/^It names nobody/);
}, 60_000);

test('changes count matches apart, and export whole with the matches first', async () => {
  await using h = await twoMonths();
  const list = { oldId: h.before.id, newId: h.id };
  expect(h.engine.queries.compare(list)).toMatchObject({
    counts: { new: 2, open: 1 },
    countsByGroup: { matches: { new: 1, open: 1 }, others: { new: 1, open: 0 } },
  });
  await writeChanges(h.engine, list, h.target);
  expect(h.rows().map((row) => `${row.label} ${row.change} ${row.concerns}`)).toEqual([
    'ben new match',
    'ann open match',
    'cat new other',
  ]);
  expect(h.engine.queries.overview({}).next[0]!.text).toContain('1 new match in');
});
