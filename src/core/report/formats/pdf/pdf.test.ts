import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AUDIT_KINDS } from '../../../../shared/verdicts.ts';
import { paragraph, table } from '../../document/cells.ts';
import { writeHandouts, writePersonHandouts } from '../../index.ts';
import { CARDS, LOGINS, PASSWORDS, reportBench, vaultFile, type Login } from '../../testing/fixtures.ts';
import {
  csvRows,
  everythingIn,
  pdfPages,
  poppler,
  readJson,
  sheets,
  hasVeraPdf,
  veraPdfFaults,
} from '../../testing/readers.ts';
import { leftToRight } from './direction.ts';
import { pdfOf as write } from './pdf.ts';

const bench = reportBench({ marked: true });

const exposed = (names: string[]): Login[] =>
  names.map((name, index) => ({ name, username: `user${index}`, password: PASSWORDS.exposed }));
const pdfOf = async (logins: Login[], options = {}) =>
  bench.write('pdf', { id: await bench.audit('vault', vaultFile(logins)), ...options });

async function pdfWith(sections: Parameters<typeof write>[0]['sections']): Promise<string> {
  const blank = { organisation: '', marking: '', byline: [], warnings: [], footer: '', summary: [] };
  const path = join(bench.folder(), 'made.pdf');
  await writeFile(
    path,
    write({ ...blank, title: 'Made', reference: '', writtenAt: '2026-03-01T00:00:00Z', sections }),
  );
  return path;
}

test('pages are numbered, the contents point to them, and a table repeats its header', async () => {
  const pages = pdfPages(await pdfOf(exposed(Array.from({ length: 70 }, (_, index) => `Portal ${index}`))));
  for (const [index, page] of pages.entries()) expect(page).toContain(`Page ${index + 1} of ${pages.length}`);

  const withFindings = pages.filter((page) => /user\d/.test(page));
  expect(withFindings.length).toBeGreaterThan(1);
  for (const page of withFindings) expect(page).toContain('Item Found Priority What to do');

  const contents = [...pages[0]!.split('Contents')[1]!.matchAll(/(\d+\. [A-Z]\D+?) ?(\d+) /g)];
  expect(contents.length).toBeGreaterThan(4);
  for (const [, title, number] of contents) expect(pages[Number(number) - 1]).toContain(title);
});

test('it is tagged, with headings, table headers and described charts', async () => {
  const path = await pdfOf(LOGINS);
  expect(poppler('pdfinfo', path)).toMatch(/Tagged: +yes/);
  const structure = poppler('pdfinfo', '-struct', path);
  for (const tag of ['Document', 'H1', 'H2', 'TOC', 'Table', 'TH', 'TD', 'LI', 'Figure']) {
    expect(structure).toMatch(new RegExp(`^ *${tag}\\b`, 'm'));
  }
  expect(structure).toContain('/Scope /Column');
  expect(poppler('pdffonts', path)).not.toMatch(/Helvetica|DejaVu|Droid/);
});

// On a short document, since poppler takes seconds for each page of this.
test('a screen reader gets the text, and not the page numbers', async () => {
  const path = await pdfWith([{ title: 'Part', blocks: [paragraph('Spoken words.')] }]);
  expect(pdfPages(path)[0]).toContain('Page 1 of');
  const spoken = poppler('pdfinfo', '-struct-text', path);
  expect(spoken).toContain('Spoken words.');
  expect(spoken).not.toContain('Page 1 of');
});

test('a small table is never split, wherever on the page it falls', async () => {
  const rows = Array.from({ length: 8 }, (_, index) => [`cell${index}`]);
  const sections = Array.from({ length: 12 }, (_, index) => ({
    title: 'Part',
    blocks: [paragraph('Filler. '.repeat(25 * index)), table({ Heading: 100 }, rows)],
  }));
  const pages = pdfPages(await pdfWith(sections));
  expect(pages.length).toBeGreaterThan(3);
  for (const page of pages) expect(page.split('cell0').length).toBe(page.split('cell7').length);
  expect(pages.join().split('Heading')).toHaveLength(13);
});

test('it declares PDF/UA-1 and PDF/A-2b, with a colour profile', async () => {
  const path = await pdfOf(LOGINS);
  const metadata = poppler('pdfinfo', '-meta', path);
  for (const identifier of ['<pdfuaid:part>1<', '<pdfaid:part>2<', '<pdfaid:conformance>B<'])
    expect(metadata).toContain(identifier);
  expect(readFileSync(path, 'latin1')).toMatch(/\/DestOutputProfile/);
});

test(
  'veraPDF passes each kind of report as PDF/UA-1 and PDF/A-2b',
  { timeout: 180_000 },
  async ({ skip }) => {
    skip(!hasVeraPdf(), 'verapdf is not on PATH');
    const paths = [
      await pdfOf(exposed(['Бухгалтерия', '会計システム', 'חשבון', 'بنك', 'a한b', 'Q'.repeat(250)])),
    ];
    for (const kind of AUDIT_KINDS) paths.push(await bench.write('pdf', { id: await bench.audit(kind) }));
    const folder = bench.folder();
    await writeHandouts(
      bench.h.engine,
      { id: await bench.audit('vault') },
      { path: folder, overwrite: false },
    );
    const [own] = await writePersonHandouts(bench.h.engine, LOGINS[0]!.username!, {
      path: folder,
      overwrite: false,
    });
    paths.push(join(folder, 'Unassigned.pdf'), join(folder, own!.pdf));
    expect(veraPdfFaults(paths)).toEqual([]);
  },
);

test('every page and every format is marked as a demo, and as incomplete', async () => {
  bench.h.sandbox.setFaults({ forbid: ['cards'] });
  const content = vaultFile([...LOGINS, { name: 'Never looked up', card: CARDS.clean }]);
  const id = await bench.audit('vault', content).finally(() => bench.h.sandbox.setFaults({}));
  const both = /DEMO.*INCOMPLETE/s;
  for (const page of pdfPages(await bench.write('pdf', { id }))) expect(page).toMatch(both);
  for (const row of csvRows(await bench.write('csv', { id }))) expect(row.audit_status).toMatch(both);
  for (const rows of Object.values(await sheets(await bench.write('xlsx', { id }))))
    expect(JSON.stringify(rows.slice(0, 2))).toMatch(both);
  expect(await everythingIn(await bench.write('html', { id }), 'html')).toMatch(both);
  expect(readJson(await bench.write('json', { id }))).toMatchObject({ demo: true, status: 'incomplete' });
});

test.each(AUDIT_KINDS)('the summary of %s stays on one page, however long the names', async (kind) => {
  const long = 'ก W'.repeat(60);
  const logins = [...LOGINS, ...exposed(['a', 'b', 'c', 'd'].map((end) => long + end))].map((login) => ({
    ...login,
    folder: long,
  }));
  const content = kind === 'vault' ? vaultFile(logins) : undefined;
  await bench.audit(kind, content, { series: `long ${kind}` });
  const id = await bench.audit(kind, content, { series: `long ${kind}`, name: long });
  const item = bench.h.engine.queries.items({ id }).rows[0]!.number;
  bench.h.engine.queries.decideMany({
    id,
    on: { items: [item] },
    decision: { kind: 'fixed', owner: long, reason: long, until: null },
  });
  const options = {
    id,
    organisation: long,
    preparer: long,
    scope: long,
    folder: kind === 'vault' ? long : undefined,
  };
  const pages = pdfPages(await bench.write('pdf', options));
  expect(pages[0]).toMatch(/in this order.*1 in force/);
  expect(pages[1]).toMatch(/^(Contents|1\. (Controls|Findings))/);
});

describe('no character is lost', () => {
  test('in the scripts that the fonts cover', async () => {
    const names = [
      'Zażółć gęślą',
      'Tiếng Việt',
      'Бухгалтерия',
      'Λογιστήριο',
      '会計システム',
      'Հաշիվ',
      'ბანკი',
    ];
    const text = pdfPages(await pdfOf(exposed([...names, 'חשבון', 'بنك']))).join(' ');
    for (const name of [...names, ...'חשבון'.split(''), ...'بنك'.split('')]) expect(text).toContain(name);
  });

  test('in one that they do not, or that would be invisible', async () => {
    const text = pdfPages(await pdfOf(exposed(['a한b', 'c\u200bd', 'e\u202ef', 'g🦊h', 'i\u00adj']))).join(
      ' ',
    );
    for (const name of ['a[U+D55C]b', 'c[U+200B]d', 'e[U+202E]f', 'g[U+1F98A]h', 'i[U+00AD]j'])
      expect(text).toContain(name);
  });

  test('from a word wider than its column, or a row taller than a page', async () => {
    const path = await pdfOf(exposed(['Q'.repeat(250)]), { scope: 'ก'.repeat(2000) });
    const text = pdfPages(path).slice(1).join('').replaceAll(' ', '');
    expect(text).toContain('Q'.repeat(250));
    expect(text.split('[U+0E01]')).toHaveLength(2001);
  });
});

test.each([
  ['Bank of England', ['Bank of England']],
  ['VPN בנק לאומי (HQ)', ['VPN ', 'לאומי', ' ', 'בנק', ' (HQ)']],
  ['סניף 12.5 (צפון)', ['(', 'צפון', ')', ' ', '12.5', ' ', 'סניף']],
  ['銀行 😀 Bank', ['銀行 😀 Bank']],
  ['٤٢', ['٤', '٢']],
])('%s is drawn in reading order', (line, pieces) => {
  expect(leftToRight(line)).toEqual(pieces);
});
