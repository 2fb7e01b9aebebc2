import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Remedy } from '../../../shared/remedies.ts';
import { sampleFile } from '../../../sandbox/samples.ts';
import { sum } from '../../../shared/totals.ts';
import { AUDIT_KINDS, VERDICT_WORDS, VERDICTS } from '../../../shared/verdicts.ts';
import { card, logins, vault } from '../../testing/inputs.ts';
import { saveWorkspace, workspaceAt } from '../../workspaces/workspace.ts';
import { buildReport } from '../model/report.ts';
import { select } from '../model/selection.ts';
import { reportHtml } from '../index.ts';
import { stepsFor } from '../model/steps.ts';
import { PASSWORDS, reportBench } from '../testing/fixtures.ts';
import {
  csvRows,
  everythingIn,
  htmlText,
  pdfPages,
  readJson,
  sheets,
  zipMembers,
} from '../testing/readers.ts';
import { scopeSection } from './scope.ts';
import { shares } from './shares.ts';

const CARDS = Array.from({ length: 700 }, (_, index) => card(index));
const samples = reportBench({ data: undefined });
const bench = reportBench({ data: { passwords: [PASSWORDS.exposed], cards: CARDS.slice(100) } });

const sample = async (kind: (typeof AUDIT_KINDS)[number]) =>
  samples.audit(kind, readFileSync(sampleFile(kind).path, 'utf8'));
const numbersIn = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => Number(match[1]));

test('the sample vault takes 7 pages at most, with the controls first and remedies in words beside each row', async () => {
  const id = await sample('vault');
  const pages = pdfPages(await samples.write('pdf', { id }));
  const { items, controls } = readJson(await samples.write('json', { id }));
  expect(pages.length).toBeLessThanOrEqual(7);
  expect(pages[0]).toMatch(
    /in this order 1\. Have the devices.* 2\. Change the password.* 3\. .*What was found/,
  );
  const rest = pages.slice(1).join(' ');
  expect(rest).toMatch(/^1\. Controls .*need attention.*\. Scope and sources .*\. Method and limits /);
  for (const { entry } of items.filter((item) => item.entry?.rank)) expect(rest).toContain(entry.title);
  for (const { title } of controls) expect(rest).toContain(title);
  expect(rest).toMatch(/Due [\w ]+\d{4} Clear the device of malware. Change the password/);
});

test('page one names the organisation, or else the workspace, and the series, but no file or operator', async () => {
  const id = await bench.audit('vault', undefined, { series: 'Head office' });
  const pageOne = async (options = {}) => pdfPages(await bench.write('pdf', { id, ...options }))[0];
  expect(await pageOne()).toMatch(/^Password vault audit Series Head office /);
  saveWorkspace({ ...workspaceAt(bench.h.folder), name: 'Brackwater' });
  const page = await pageOne();
  expect(page).toMatch(/^Password vault audit Brackwater Series Head office /);
  expect(page).not.toContain('Wrenfield.json');
  expect(page).not.toContain(bench.h.engine.queries.audit({ id }).operator);
  expect(await pageOne({ organisation: 'Quillmere Ltd' })).toMatch(
    /^Password vault audit Quillmere Ltd Series/,
  );
  for (const format of ['pack', 'html', 'xlsx'] as const)
    expect(await everythingIn(await bench.write(format, { id, pseudonyms: true }), format)).not.toMatch(
      /Brackwater|Head office/,
    );
});

test('a device is cleaned before any password is changed, however low its own row ranks', () => {
  const needs: Remedy[][] = [
    ['change-password', 'review-account'],
    ['replace-own-card'],
    ['clean-device', 'change-unless-after-malware'],
  ];
  const steps = stepsFor(needs.map((remedies) => ({ subject: 'login', title: '', remedies })));
  expect(steps.map(({ remedy }) => remedy)).toEqual([
    'clean-device',
    'change-password',
    'replace-own-card',
    'change-unless-after-malware',
  ]);
});

test.each(AUDIT_KINDS)('the figures of %s add up, and agree in every format', async (kind) => {
  const id = await sample(kind);
  const rows = csvRows(await samples.write('csv', { id }));
  const { counts } = readJson(await samples.write('json', { id }));
  const [page = ''] = pdfPages(await samples.write('pdf', { id }));
  const html = htmlText(readFileSync(await samples.write('html', { id }), 'utf8')).replace(/\s+/g, ' ');
  const { Summary, Items } = await sheets(await samples.write('xlsx', { id }));
  const verdictColumn = Items![0]!.indexOf('Verdict');

  for (const verdict of VERDICTS) {
    const { name } = VERDICT_WORDS[verdict];
    const count = rows.filter((row) => row.verdict === verdict).length;
    expect(sum(Object.values<Record<string, number>>(counts.items).map((tally) => tally[verdict]!))).toBe(
      count,
    );
    expect(Items!.filter((row) => row[verdictColumn] === name)).toHaveLength(count);
    if (count === 0) continue;
    expect(Summary!.find(([label]) => label === name)![1]).toBe(count);
    for (const text of [page.replaceAll(',', ''), html.replaceAll(',', '')])
      expect(text).toContain(` ${count} ${name} `);
  }
  const tiles = /Items in all 100%(.*?)(Verdicts|\d+ tasks are open)/.exec(page)![1]!;
  expect(sum(numbersIn(tiles.replaceAll(',', ''), / (\d+) [A-Z]/g))).toBe(rows.length);
  expect(sum(numbersIn(tiles, /([\d.]+)%/g))).toBeCloseTo(100);
});

test('shares add up to 100, and none is rounded to all or to nothing', () => {
  expect(shares([1, 999_999, 0])).toEqual(['under 0.1%', 'over 99.9%', '0%']);
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1, maxLength: 6 }), (counts) => {
      const given = shares(counts).map(Number.parseFloat);
      expect(sum(given)).toBeCloseTo(100);
      for (const [index, count] of counts.entries())
        expect(Math.abs(given[index]! - (100 * count) / sum(counts))).toBeLessThan(0.1);
    }),
    { seed: 1 },
  );
});

test('600 exposed cards take 8 pages at most: the controls, the worst 50, and how many the CSV adds', async () => {
  const lines = CARDS.map((number, index) => `cus_${index},${number},01/${index % 2 ? 2020 : 2099}`);
  const audit = (some: string[]) =>
    bench.audit('cards', ['customer_id,pan,expiry', ...some].join('\n'), { series: 'Shop' });
  const decision = { kind: 'done', owner: '', reason: '', until: null } as const;
  bench.h.engine.queries.decideMany({ id: await audit(lines.slice(0, 400)), on: { view: {} }, decision });
  const id = await audit(lines);
  const pages = pdfPages(await bench.write('pdf', { id }));
  const text = pages.join(' ');
  expect(pages.length).toBeLessThanOrEqual(8);
  expect(pages[0]).toContain('600 cards are exposed.');
  expect(pages[1]).toMatch(/^1\. Controls .*600 cards have a match/);
  const list = /have a match(.*)These are the first 50 of 600. The CSV report has the other 550 too./.exec(
    text,
  )![1]!;
  expect(list.match(/cus_\d+/g)).toEqual(
    bench.h.engine.results
      .rows(id)
      .slice(0, 50)
      .map(({ title }) => title),
  );
  expect(text).toContain('the first 10 of 300. The Excel workbook has');
  expect(
    csvRows(await bench.write('csv', { id })).filter(({ verdict }) => verdict === 'exposed'),
  ).toHaveLength(600);
}, 60_000);

test('a report on cards has no words about passwords', async () => {
  const id = await sample('cards');
  expect(pdfPages(await samples.write('pdf', { id })).join(' ')).not.toMatch(/password/i);
});

test('a serious finding is listed before the expired cards that would crowd it out', async () => {
  const lines = Array.from(
    { length: 250 },
    (_, index) => `cus_${index},${card(1000 + index)},01/2020,${index === 240 ? '588' : ''}`,
  );
  const id = await bench.audit('cards', ['customer_id,pan,expiry,cvv', ...lines].join('\n'));
  const html = htmlText(readFileSync(await bench.write('html', { id }), 'utf8'));
  expect(html).toMatch(/Expired, Sensitive data +1 +cus_240 +Erase.*Expired +249 +cus_0, .* and 239 more/s);
});

test('what was not checked is always among the things to do', async () => {
  const [page] = pdfPages(
    await samples.write('pdf', {
      id: await samples.audit('vault', readFileSync(sampleFile('vault').path, 'utf8'), { offline: true }),
    }),
  );
  expect(page).toMatch(/1\. Get an answer for the \d+ items that were not checked/);
});

describe('the marking', () => {
  test('is on every page: "Confidential", or the setting, or the option', async () => {
    const id = await bench.audit('vault');
    const markedPages = async (marking: string, options = {}) =>
      pdfPages(await bench.write('pdf', { id, ...options })).map((page) => page.includes(marking));
    expect(await markedPages('Confidential')).not.toContain(false);
    bench.h.engine.queries.saveSettings({ marking: 'Board only' });
    expect(await markedPages('Board only')).not.toContain(false);
    expect(await markedPages('Board only', { marking: '' })).not.toContain(true);
  });

  test("stays text in a workbook's page header", async () => {
    const members = await zipMembers(
      await bench.write('xlsx', { id: await bench.audit('vault'), marking: 'R&D <only>' }),
    );
    for (const [, xml] of [...members].filter(([name]) => name.includes('worksheets/')))
      expect(xml.toString()).toContain('&amp;CR&#38;&#38;D &#60;only&#62;<');
  });
});

test.each(['pdf', 'html', 'xlsx'] as const)(
  'the %s carries a review, and says that it is as typed',
  async (format) => {
    const id = await bench.audit('vault');
    const review = {
      reviewer: 'Head of <IT>',
      reviewDate: '2026-03-05',
      reviewResponse: `Agreed for ${CARDS[0]}.`,
    };
    const text = await everythingIn(await bench.write(format, { id, ...review }), format);
    for (const words of ['Head of <IT>', '5 Mar 2026', 'Agreed for', 'are as typed'])
      expect(text).toContain(words);
    expect(text).not.toContain(CARDS[0]);
  },
);

test('the workbook opens on its summary, leads with the verdict and the action, and cuts no list', async () => {
  const clean = logins(120);
  await bench.audit('vault', vault(clean), { series: 'workbook' });
  const id = await bench.audit(
    'vault',
    vault(clean.map((login) => ({ ...login, password: PASSWORDS.exposed }))),
    { series: 'workbook' },
  );
  const path = await bench.write('xlsx', { id });
  const book = await sheets(path);
  expect(Object.keys(book).slice(0, 2)).toEqual(['Summary', 'Items']);
  expect(book.Items![0]!.slice(0, 4)).toEqual(['Entry', 'Verdict', 'Priority', 'What to do']);
  const items = (await zipMembers(path)).get('xl/worksheets/sheet2.xml')!.toString();
  expect(Number(/<row r="2" ht="(\d+)"/.exec(items)![1])).toBeGreaterThanOrEqual(45);
  expect(items).toMatch(/<autoFilter ref="A1:[A-Z]+121"/);
  expect(book.Items![0]!.join()).not.toContain('_');
  expect(book['Change over time']!.filter(([name]) => String(name).startsWith('Site '))).toHaveLength(120);
});

test("the headline counts a shared password or a repeated card once, as the series' page does", async () => {
  const { engine } = bench.h;
  const shared = ['Bank', 'Bank', 'Shop'].map((folder, index) => ({
    title: `Login ${index}`,
    password: PASSWORDS.exposed,
    folder,
  }));
  const id = await bench.audit('vault', vault(shared));
  expect(await reportHtml(engine, { id })).toMatch(
    /1 password is exposed\..*The 1 password is in 3 entries/s,
  );
  expect(await reportHtml(engine, { id, folder: 'Bank' })).toContain('is in 2 entries');
  expect(await reportHtml(engine, { id, folder: 'Shop' })).not.toContain('every copy');
  const cards = await bench.audit('cards', `id,pan\nA,${CARDS[200]}\nB,${CARDS[200]}\nC,${CARDS[201]}`);
  expect(await reportHtml(engine, { id: cards })).toMatch(
    /2 cards are exposed\..*in 3 rows.*For each of 3 cards/s,
  );
});

test('a vault that was read through its program is not described as a file', async () => {
  const { engine } = bench.h;
  const report = buildReport(engine, select(engine, { id: await bench.audit('vault') }));
  const formatName = "Bitwarden's bw 2026.9.0, last synced 1 Mar 2026, 11:59 UTC";
  const live = { manager: 'bitwarden', version: '2026.9.0', cached: true } as const;
  const files = report.audit.files.map((file) => ({ ...file, formatName, plaintext: false, live }));
  const scope = JSON.stringify(scopeSection({ ...report, audit: { ...report.audit, files } }));
  expect(scope).toContain(`${formatName} · 5 rows · its cached copy`);
  expect(scope).not.toMatch(/encrypted|bytes|Fingerprint/);
});
