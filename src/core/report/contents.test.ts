import { describe, expect, test } from 'vitest';
import { AUDIT_KINDS, VERDICT_WORDS, VERDICTS } from '../../shared/verdicts.ts';
import { reportHtml } from './index.ts';
import { sum } from '../../shared/totals.ts';
import { LOGINS, PASSWORDS, reportBench, vaultFile } from './testing/fixtures.ts';
import { csvRows, everythingIn, htmlText, pdfPages, readJson, sheets } from './testing/readers.ts';

const bench = reportBench();
const shown = async (options: Parameters<typeof reportHtml>[1]) =>
  htmlText(await reportHtml(bench.h.engine, options));

test.each(AUDIT_KINDS)('CSV, JSON and the workbook of %s have the same items as the audit', async (kind) => {
  const id = await bench.audit(kind);
  const stored = [...bench.h.engine.results.items(id)]
    .map(({ number, label, verdict }) => `${number} ${label} ${verdict}`)
    .sort();
  const json = readJson(await bench.write('json', { id }));
  const [header, ...cells] = (await sheets(await bench.write('xlsx', { id }))).Items!;
  const workbook = cells.map((row) => ({
    item: row[header!.indexOf('Item')],
    label: row[0],
    verdict: VERDICTS.find((verdict) => VERDICT_WORDS[verdict].name === row[header!.indexOf('Verdict')]),
  }));

  for (const rows of [json.items, workbook, csvRows(await bench.write('csv', { id }))]) {
    expect(
      rows.map(({ number, item, label, verdict }) => `${number ?? item} ${label} ${verdict}`).sort(),
    ).toEqual(stored);
  }
  const { totals } = bench.h.engine.queries.audit({ id });
  expect(json.counts).toMatchObject({
    entries: totals.entries,
    items: totals.items,
    findings: totals.findings,
  });
  expect(sum(Object.values(json.counts.rows)) + json.counts.repeatedRows).toBe(totals.entries);
  expect(json.counts.repeatedRows).toBe(kind === 'emails' ? 1 : 0);
});

test.each(['pdf', 'html', 'xlsx'] as const)(
  'the %s says who, what, when, how and with what limits',
  async (format) => {
    const id = await bench.audit('vault');
    const options = {
      id,
      organisation: 'Quillmere Ltd',
      preparer: 'The compliance team',
      scope: 'The shared vault',
    };
    const text = await everythingIn(await bench.write(format, options), format);
    const expected = [
      ...Object.values(options),
      '1 password, 1 address and 1 card are exposed.',
      'Wrenfield.json',
      ' UTC',
      'PCI DSS 4.0.1',
      'Cannot show:',
      'fennwick.example',
      'What left the machine',
      'Password prefixes',
      'No source knows every exposure.',
    ];
    expect(expected.filter((words) => !text.includes(words))).toEqual([]);
    expect(text).not.toMatch(/\b(compliant|safe|undefined|null|NaN)\b(?![,\]])/);
  },
);

describe('the conclusion', () => {
  const clean = vaultFile([{ name: 'Bank', password: PASSWORDS.strong }]);

  test('is "no match" only when everything was answered', async () => {
    expect(await shown({ id: await bench.audit('vault', clean) })).toContain('No match was found.');
    const offline = await shown({ id: await bench.audit('vault', clean, { offline: true }) });
    expect(offline).toContain('1 password was not checked, and may be exposed.');
    expect(offline).toContain('not an all-clear');
    expect(offline).toContain('Nothing was sent.');
  });

  test('says when there was nothing to check', async () => {
    expect(await shown({ id: await bench.audit('vault', vaultFile([{ name: 'Memo' }])) })).toContain(
      'Nothing was checked.',
    );
  });

  test('shows the date range that it holds for', async () => {
    const id = await bench.audit('emails', 'email\nperpetua@quillmere.example', {
      range: { since: '2025-01-01' },
    });
    expect(pdfPages(await bench.write('pdf', { id }))[0]).toContain('from 1 Jan 2025');
    expect(csvRows(await bench.write('csv', { id }))).toMatchObject([
      { verdict: 'not-found', date_range: 'from 1 Jan 2025' },
    ]);
  });
});

test('a long list is cut in HTML, which says by how much, and whole in CSV', async () => {
  const logins = Array.from({ length: 1030 }, (_, index) => ({
    name: `Site ${index}`,
    username: `user${index}`,
    password: PASSWORDS.exposed,
  }));
  const id = await bench.audit('vault', vaultFile(logins));
  expect(await shown({ id })).toContain(
    'These are the first 1,000 of 1,030. The CSV report has the other 30 too.',
  );
  expect(csvRows(await bench.write('csv', { id }))).toHaveLength(1030);
});

describe('a filter', () => {
  test('narrows the counts and controls with the rows, and takes subfolders', async () => {
    const json = readJson(await bench.write('json', { id: await bench.audit('vault'), folder: 'Treasury' }));
    expect(json.counts).toMatchObject({ entries: 2, rows: { exposed: 1, 'not-found': 1, dictionary: 0 } });
    expect(json.items.map(({ kind }) => kind)).toEqual(['password', 'password', 'email']);
    expect(json.controls.find(({ reference }) => reference === '6.2.4').result).toBe('no-exceptions');
  });

  test.each([
    ['vault', { folder: 'Treas' }, 'unknown-folder'],
    ['vault', { owner: 'Nobody' }, 'unknown-owner'],
    ['cards', { folder: 'Treasury' }, 'filter-needs-vault'],
  ] as const)(
    'that selects nothing is refused, since the report would look clean: %s %j',
    async (kind, filter, code) => {
      await expect(shown({ id: await bench.audit(kind), ...filter })).rejects.toMatchObject({ code });
    },
  );
});

test('the report compares with the audit before it, unless told not to', async () => {
  const first = await bench.audit('vault', undefined, { series: 'quarterly' });
  const mended = LOGINS.map((login, index) =>
    index === 0 ? { ...login, password: PASSWORDS.other } : login,
  );
  const id = await bench.audit('vault', vaultFile(mended), { series: 'quarterly' });

  const json = readJson(await bench.write('json', { id }));
  expect(json.comparison).toMatchObject({ oldId: first, counts: { fixed: 1, new: 0 } });
  expect(json.changes).toContainEqual(
    expect.objectContaining({ label: 'Payroll Brambleton', change: 'fixed' }),
  );
  expect(json.trend.map((point) => point.id)).toEqual([first, id]);
  expect(pdfPages(await bench.write('pdf', { id }))[0]).toContain('1 fixed');
  expect(await shown({ id })).toContain('Audits of this series');
  expect(await shown({ id, compareWith: null })).not.toContain('Change over time');
  await expect(shown({ id: first, compareWith: id })).rejects.toMatchObject({ code: 'not-earlier' });
});

test('a decision is listed, and its finding still counts', async () => {
  const id = await bench.audit('vault');
  const { queries } = bench.h.engine;
  const item = queries.items({ id, kind: 'password', verdict: 'exposed' }).rows[0]!.number;
  queries.decideMany({
    id,
    on: { items: [item] },
    decision: { kind: 'accepted', owner: 'Finance', reason: 'Closing in spring', until: '2099-03-01' },
  });
  const text = await shown({ id });
  for (const words of [
    'Accepted risk',
    'in force until 1 Mar 2099',
    'Closing in spring',
    'Owner: Finance',
    'which still count',
  ]) {
    expect(text).toContain(words);
  }
});

test('the method says which hashes this audit stored', async () => {
  const said = async (choices: object) => shown({ id: await bench.audit('vault', undefined, choices) });
  expect(await said({ keep: true })).toContain('hashes are stored for re-checks');
  expect(await said({ offline: true })).toContain('look-ups are pending may be stored');
  expect(await said({})).toContain('has been wiped');
});
