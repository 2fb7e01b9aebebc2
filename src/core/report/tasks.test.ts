// Every output takes what is open, new, due and advised from the audit's table.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ReportFormat, ReportOptions } from '../../shared/reports.ts';
import { PRIORITY_WORDS, STATUS_WORDS } from '../../shared/tasks.ts';
import { clock, harness } from '../testing/harness.ts';
import { card, logins, strong, vault } from '../testing/inputs.ts';
import { assessControls, reportHtml, writeActionList, writeHandouts, writeReport } from './index.ts';
import { csvRows, everythingIn, htmlText, pdfPages, readJson, sheets } from './testing/readers.ts';

const FALSE_MATCH = { kind: 'false-match', owner: '', reason: 'Asked the issuer', until: null } as const;
const SERIES = { series: 'Wrenfield' };
const OWN_CARD = { id: 'c', type: 3, name: 'Visa', card: { number: card(1) } };

/** The first two of `logins` and of the cards are exposed. */
async function workspace() {
  const time = clock();
  const data = { passwords: [strong(0), strong(1)], cards: [card(1), card(2)] };
  const h = await harness({ now: time.now, sandbox: { data } });
  let count = 0;
  const target = () => ({ path: join(h.folder, '..', `out-${++count}`), overwrite: false });
  return Object.assign(h, {
    time,
    async write(format: ReportFormat, options: ReportOptions) {
      const to = target();
      await writeReport(h.engine, options, format, to, h.access.dataKey);
      return to.path;
    },
    async actions(id: string, onlyNew = false) {
      const to = target();
      await writeActionList(h.engine, id, to, { onlyNew });
      return csvRows(to.path);
    },
    async handout(id: string, name = 'Unassigned') {
      const to = target();
      await writeHandouts(h.engine, { id }, to);
      return pdfPages(join(to.path, `${name}.pdf`)).join(' ');
    },
    page: async (options: ReportOptions) =>
      htmlText(await reportHtml(h.engine, options)).replace(/\s+/g, ' '),
  });
}

const cardFile = (serials: number[], extra = '') =>
  ['id,pan,expiry,name', ...serials.map((n) => `C${n},${card(n)},01/40,Name ${n}`), extra].join('\n').trim();
const TEN = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

test('CSV, JSON, the workbook, the action list and the handout agree with the table', async () => {
  await using h = await workspace();
  const first = await h.audit('vault', vault(logins(4), [OWN_CARD]), SERIES);
  h.engine.queries.decideMany({ id: first.id, on: { items: [2] }, decision: FALSE_MATCH });
  h.time.addDays(10);
  h.sandbox.addData({ passwords: [strong(2)] });
  const { id } = await h.audit('vault', vault(logins(4), [OWN_CARD]), SERIES);
  const table = h.engine.results.rows(id);
  expect(table.map(({ title, status, isNew }) => `${title} ${status} ${isNew}`).sort()).toEqual([
    'Site 1 open false',
    'Site 2 decided false',
    'Site 3 open true',
    'Site 4 null false',
    'Visa open false',
  ]);

  const flat = table.map((row) => ({
    priority: row.status === 'open' ? PRIORITY_WORDS[row.priority] : '',
    status: row.status ?? '',
    due: row.due ?? '',
    change: row.status ? (row.isNew ? 'new' : 'open') : '',
    action: row.actions.join(' '),
  }));
  expect(csvRows(await h.write('csv', { id }))).toMatchObject(flat);
  const { items } = readJson(await h.write('json', { id }));
  for (const [index, { status, priority, due, overdue, isNew, actions }] of table.entries()) {
    expect(items[index]).toMatchObject({ actions, entry: { priority } });
    expect(items[index].task).toEqual(
      status ? expect.objectContaining({ status, priority, due, overdue, isNew }) : undefined,
    );
  }
  expect(items.find(({ label }: { label: string }) => label === 'Site 2').entry.priority).toBe('none');
  const [headings, ...cells] = (await sheets(await h.write('xlsx', { id }))).Items!;
  const column = (name: string) => cells.map((row) => row[headings!.indexOf(name)] ?? '');
  expect(column('Priority')).toEqual(flat.map(({ priority }) => priority));
  expect(column('Status')).toEqual(table.map(({ status }) => (status ? STATUS_WORDS[status] : '')));

  const visa = flat[table.findIndex(({ title }) => title === 'Visa')]!;
  expect(visa.action).toMatch(/^Ask the issuer to replace the card/);
  expect(await h.actions(id)).toMatchObject([visa]);
  const handout = await h.handout(id);
  expect(handout).toMatch(/Site 1 .*Due 2 Mar 2026 Overdue/);
  expect(handout).toMatch(/Site 3 .*Due 12 Mar 2026/);
  expect(handout).not.toMatch(/Site [24]|the customer/);
  expect(await h.page({ id })).toContain('3 tasks are open, 2 of them overdue');
}, 60_000);

test("a vault's spot check says so, and its report and handouts keep the whole file's tasks", async () => {
  await using h = await workspace();
  const entries = logins(10).map((login, index) => ({ ...login, folder: index === 0 ? 'Treasury' : 'Shop' }));
  const whole = await h.audit('vault', vault(entries), SERIES);
  h.engine.queries.setMarks({ id: whole.id, target: { folder: 'Treasury' }, marks: { owner: 'Accounts' } });
  const { id } = await h.audit('vault', vault(entries.slice(8)), SERIES);

  const pages = pdfPages(await h.write('pdf', { id }));
  for (const page of pages) expect(page).toContain('SPOT CHECK');
  expect(pages[0]).toContain('No match was found. 2 tasks from other audits are still open.');
  expect(pages[0]).toMatch(/Change the password.*For each of 2 entries: Site \d and Site \d/);
  expect(pages.join(' ')).toContain(`Site 1 Row 1 of audit ${whole.id} Exposed`);
  const json = readJson(await h.write('json', { id }));
  expect(json).toMatchObject({ audit: { extent: 'partial' }, counts: { entries: 2 } });
  expect(json.items).toHaveLength(2);
  expect(json.otherTasks).toMatchObject([0, 1].map(() => ({ auditId: whole.id, task: { status: 'open' } })));
  expect(csvRows(await h.write('csv', { id }))[0]!.extent).toMatch(/^SPOT CHECK/);
  expect(await everythingIn(await h.write('xlsx', { id }), 'xlsx')).toContain('Site 1');
  expect(
    assessControls(h.engine, { id }).find(({ reference }) => reference === '6.2.12')!.exceptionCount,
  ).toBe(0);

  const handout = await h.handout(id, 'Accounts');
  expect(handout).toContain('Site 1');
  expect(handout).not.toContain('Site 2');
  expect(await h.page({ id, owner: 'Accounts' })).not.toMatch(/Site 2\b/);
  const hidden = readJson(await h.write('json', { id, pseudonyms: true }));
  expect(JSON.stringify(hidden.otherTasks)).not.toMatch(new RegExp(`Site|${json.otherTasks[0].task.id}`));
}, 60_000);

test('the action list keeps the cards that a spot check does not hold, or an audit could not look up', async () => {
  await using h = await workspace();
  const input = { kind: 'cards' as const, files: [{ path: h.file('march.csv', cardFile(TEN)) }] };
  const whole = await (await h.engine.open({ ...input, columns: { carry: ['name'] } }, h.access)).run(SERIES);
  const spot = await h.audit('cards', cardFile([2, 3]), SERIES);
  const byId = async (id: string) =>
    (await h.actions(id)).sort((a, b) => a.merchant_id!.localeCompare(b.merchant_id!));
  expect(await byId(spot.id)).toMatchObject([
    { merchant_id: 'C1', file: 'march.csv', audit: whole.id, name: 'Name 1', priority: 'Fix this week' },
    { merchant_id: 'C2', file: 'cards', audit: spot.id, notes: expect.stringMatching(/^SPOT CHECK/) },
  ]);
  expect(await h.actions(spot.id, true)).toMatchObject([
    { action: expect.stringContaining('not an all-clear') },
  ]);

  const masked = cardFile(TEN).replaceAll(/(?<=C[12],)\d{12}/g, '************');
  const { id } = await h.audit('cards', masked, { ...SERIES, offline: true });
  expect(await byId(id)).toMatchObject(
    ['C1', 'C2'].map((name) => ({ merchant_id: name, priority: 'Fix this week' })),
  );
}, 60_000);

test('stored security codes are the first thing to do, until that is decided', async () => {
  await using h = await workspace();
  const { id } = await h.audit('cards', `id,pan,cvv\nA,${card(1)},\nB,${card(3)},588`);
  expect(await h.page({ id })).toMatch(
    /in this order Erase the security code[^.]*\. For the file itself and 1 card\..*The file holds data that it must not/,
  );
  const [task] = readJson(await h.write('json', { id })).otherTasks;
  expect(task).toMatchObject({ subject: 'file', task: { priority: 'urgent', reasons: ['sensitive-data'] } });
  h.engine.queries.decideMany({ id, on: { items: [], tasks: [task.task.id] }, decision: FALSE_MATCH });
  expect((await h.actions(id)).at(-1)).toMatchObject({ task: task.task.id, status: 'decided', priority: '' });
  expect(await h.page({ id })).toMatch(/The card file False match .*Asked the issuer/);
});

test('a verdict that rests on an earlier audit says when, and by which source', async () => {
  await using h = await workspace();
  await h.audit('vault', vault(logins(1)), SERIES);
  h.time.addDays(30);
  const { id } = await h.audit('vault', vault(logins(1)), { ...SERIES, offline: true });
  expect(await h.page({ id })).toContain('Found exposed on 1 Mar 2026 (Exposure service)');
  expect(csvRows(await h.write('csv', { id }))).toMatchObject([
    { verdict: 'exposed', found_at: '2026-03-01', answered_by: 'service' },
  ]);
  expect(readJson(await h.write('json', { id })).items[0].foundAt).toMatch(/^2026-03-01T/);
  expect(assessControls(h.engine, { id }).find(({ reference }) => reference === '6.2.12')!.result).toBe(
    'exceptions',
  );
});

test('an older file says so, and asks for nothing that has since been fixed', async () => {
  await using h = await workspace();
  await h.audit('vault', vault(logins(1)), SERIES);
  await h.audit('vault', vault([{ title: 'Site 1', password: strong('new') }]), SERIES);
  const { id } = await h.audit('vault', vault(logins(1)), SERIES);
  expect(await h.page({ id })).toMatch(/OLDER FILE.*Nothing is open.*Site 1 .*Exposed Confirmed fixed/);
  expect(csvRows(await h.write('csv', { id }))).toMatchObject([
    { verdict: 'exposed', status: 'fixed', priority: '', extent: expect.stringMatching(/^OLDER FILE/) },
  ]);
});

test('auditing the same file twice leaves only-new as it was, in a first audit too', async () => {
  await using h = await workspace();
  async function news(content: string) {
    const { id } = await h.audit('cards', content, SERIES);
    return {
      report: csvRows(await h.write('csv', { id, onlyNew: true })).map(({ label }) => label),
      actions: (await h.actions(id, true)).map((row) => row.merchant_id),
    };
  }
  const march = cardFile([1, 3, 4], `Old,${card(5)},01/20,`);
  for (const _ of [1, 2]) expect(await news(march)).toEqual({ report: ['C1', 'Old'], actions: ['C1'] });
  h.time.addDays(30);
  const april = `${march}\nC2,${card(2)},01/40,\nOlder,${card(6)},01/19,`;
  for (const _ of [1, 2]) expect(await news(april)).toEqual({ report: ['C2', 'Older'], actions: ['C2'] });
  h.time.addDays(30);
  expect((await news(april)).actions).toEqual([]);
});

test('decisions on items since fixed or gone are listed', async () => {
  await using h = await workspace();
  const first = await h.audit('vault', vault(logins(3)), SERIES);
  for (const [item, reason] of ['Changed on Monday', 'Account closed'].entries())
    h.engine.queries.decideMany({
      id: first.id,
      on: { items: [item + 1] },
      decision: { ...FALSE_MATCH, kind: 'fixed', reason },
    });
  h.time.addDays(30);
  const later = [{ title: 'Site 1', password: strong('new') }, logins(3)[2]!];
  await h.audit('vault', vault(later), SERIES);
  h.time.addDays(30);
  const { id } = await h.audit('vault', vault(later), SERIES);

  const page = await h.page({ id });
  expect(page).toMatch(
    /Site 1 Row 1 Not found Confirmed fixed Fixed by hand closed on 31 Mar 2026[^:]* Changed on Monday/,
  );
  expect(page).toMatch(
    /Site 2 Gone from the file Fixed by hand its item is gone from the file Account closed/,
  );
  expect(await h.page({ id, pseudonyms: true })).not.toMatch(/Site [12] (Row|Gone)|Monday|Account closed/);
  const { items } = readJson(await h.write('json', { id }));
  expect(items[0].pastDecisions).toMatchObject([{ ended: 'closed', reason: 'Changed on Monday' }]);
});
