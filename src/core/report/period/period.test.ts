import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSandbox } from '../../../sandbox/server.ts';
import { describeOverview } from '../../../shared/overview.ts';
import type { PeriodOptions } from '../../../shared/reports.ts';
import { clock, harness, type Harness } from '../../testing/harness.ts';
import { card, strong } from '../../testing/inputs.ts';
import { verifyPack, writePeriodPack, writePeriodReport } from '../index.ts';
import { buildReport } from '../model/report.ts';
import { select } from '../model/selection.ts';
import { CARD_FILE, CARDS, PASSWORDS, reportBench, vaultFile } from '../testing/fixtures.ts';
import {
  csvRows,
  hasShell,
  hasVeraPdf,
  pdfPages,
  readJson,
  veraPdfFaults,
  zipMembers,
} from '../testing/readers.ts';
import { addReport } from './write-period.ts';

const ROOT = join(import.meta.dirname, '../../../..');
const YEAR = { since: '2026-01-01', until: '2026-12-31' };
const bench = reportBench();
const time = clock('2025-12-10T12:00:00Z');
const leaked = (name: string) => hash('sha256', name, 'base64');
const NAMES = ['Ledger', 'Intranet', 'Courier', 'Mailroom', 'Kiosk', 'Payroll'];
let h: Harness;
let demoId: string;

const goTo = (day: string) =>
  time.addDays((Date.parse(`${day}T12:00:00Z`) - time.now().getTime()) / 86_400_000);

async function vault(day: string, passwords: Record<string, string>, choices = {}) {
  goTo(day);
  const logins = Object.entries(passwords).map(([name, password]) => ({ name, password }));
  return (await h.audit('vault', vaultFile(logins), { series: 'Wrenfield staff', ...choices })).id;
}

beforeAll(async () => {
  const data = { passwords: NAMES.map(leaked), cards: [{ cardNumber: CARDS.exposed, exposureIds: [] }] };
  h = await harness({ now: time.now, sandbox: { data } });
  const { queries } = h.engine;
  const exposed = (...names: string[]) => Object.fromEntries(names.map((name) => [name, leaked(name)]));
  const accept = (id: string, item: number, until: string) =>
    queries.decideMany({
      id,
      on: { items: [item] },
      decision: {
        kind: 'accepted',
        owner: 'Hesketh',
        reason: 'To be retired',
        until,
        approver: 'Ambrose',
        ticket: 'RISK-42',
      },
    });

  await vault('2025-12-10', exposed('Ledger', 'Intranet', 'Courier', 'Mailroom'));
  await h.audit('emails', 'email\nottoline@quillmere.example', { series: 'Quillmere list' });
  queries.setInterval({ kind: 'vault', name: 'Wrenfield staff', days: 90 });
  // Ledger is fixed, Courier leaves the export, and Kiosk and Payroll arrive.
  const second = { ...exposed('Kiosk', 'Payroll', 'Intranet', 'Mailroom'), Ledger: PASSWORDS.strong };
  const id = await vault('2026-01-09', second);
  accept(id, 1, '2028-01-01');
  accept(id, 3, '2026-02-01');
  // An audit with no answers closes nothing.
  await vault('2026-03-01', second, { offline: true });
  goTo('2026-05-05');
  await h.audit('cards', CARD_FILE, { series: 'Thackeray shop' });
  const demo = await startSandbox();
  const demoAudit = (series: string) =>
    h.audit('cards', CARD_FILE, { series }, { ...h.access, account: demo.account });
  demoId = (await demoAudit('Thackeray shop')).id;
  queries.deleteAudit({ id: (await demoAudit('Trial')).id });
  await demo.close();
  await vault('2026-06-08', { ...second, Intranet: PASSWORDS.other });
  // Mailroom is unchanged, but the source has stopped listing it, which ends nothing.
  const later = await startSandbox({ marked: false, data: { passwords: ['Kiosk', 'Payroll'].map(leaked) } });
  goTo('2026-11-20');
  const logins = Object.entries({ ...second, Intranet: PASSWORDS.other }).map(([name, password]) => ({
    name,
    password,
  }));
  const last = await h.audit(
    'vault',
    vaultFile(logins),
    { series: 'Wrenfield staff' },
    { ...h.access, account: later.account },
  );
  await later.close();
  // Both come after the period, and change nothing in it.
  goTo('2027-01-05');
  accept(last.id, 2, '2027-06-01');
  await vault('2027-01-06', { Ledger: PASSWORDS.strong });
}, 120_000);
afterAll(() => h[Symbol.asyncDispose]());

async function pack(options: PeriodOptions, { engine, access } = h) {
  const path = join(bench.folder(), 'period.zip');
  await writePeriodPack(engine, options, { path, overwrite: false }, access.dataKey);
  return { path, ...(await unzip(path)) };
}

async function unzip(path: string) {
  const folder = bench.folder();
  const members = await zipMembers(path);
  for (const [name, bytes] of members) writeFileSync(join(folder, name), bytes);
  const at = (name: string) => join(folder, name);
  const text = () =>
    [...members]
      .flatMap(([name, bytes]) => (name.endsWith('.pdf') ? pdfPages(at(name)) : bytes.toString()))
      .join(' ');
  return { folder, names: [...members.keys()], at, text };
}

test('the cover, the JSON, the CSV files and the manifest agree on what happened in the year', async () => {
  const { path, at, text } = await pack(YEAR);
  const { counts, series, audits } = readJson(at('period.json'));
  expect(series[2]).toMatchObject({
    name: 'Wrenfield staff',
    counts: {
      audits: 4,
      incompleteAudits: 1,
      atStart: 4,
      opened: 2,
      fixed: 2,
      gone: 1,
      unknown: 0,
      atEnd: 3,
      overdue: 2,
      accepted: 2,
      daysToFix: { median: 105, longest: 180 },
    },
    missed: [
      { last: '2026-01-09', due: ['2026-04-09'], next: '2026-06-08' },
      { last: '2026-06-08', due: ['2026-09-06'], next: '2026-11-20' },
    ],
  });
  expect(series[0]).toMatchObject({ name: 'Quillmere list', files: [], counts: { audits: 0 } });
  expect(counts.atStart + counts.opened).toBe(counts.fixed + counts.gone + counts.unknown + counts.atEnd);

  const cover = pdfPages(at('cover.pdf')).join(' ');
  expect(cover).toContain('Wrenfield staff 4 2 2 1 0 3 105 180');
  expect(cover).toContain(
    `All series ${['atStart', 'opened', 'fixed', 'gone', 'unknown', 'atEnd'].map((name) => counts[name]).join(' ')}`,
  );
  expect(cover).toContain(`Overdue ${counts.overdue} fixes`);
  expect(cover).toContain(
    'The period had 5 audits of 2 series, and 1 audit was incomplete. 1 other series had none.',
  );
  expect(cover).toMatch(/None in the period.*INCOMPLETE.*1 of them for longer than a year/);
  expect(csvRows(at('overdue.csv')).map(({ label }) => label)).toEqual([
    'The card file',
    'CUS-Ashgrove',
    'Mailroom',
    'Payroll',
  ]);
  expect(csvRows(at('accepted-risks.csv'))).toMatchObject([
    { label: 'Kiosk', approver: 'Ambrose', longer_than_a_year: 'yes' },
    { label: 'Intranet', standing: 'lapsed at its end date' },
  ]);
  for (const { files, latest, counts: own } of series.slice(1)) {
    const ofRows = csvRows(at(files[1])).filter(({ status }) => status && status !== 'fixed');
    expect([...ofRows, ...readJson(at(files[2])).otherTasks]).toHaveLength(own.atEnd);
    expect(readJson(at(files[2])).counts).toMatchObject(
      audits.find(({ id }: { id: string }) => id === latest).counts,
    );
  }
  expect(await verifyPack(path)).toMatchObject({
    valid: true,
    audit: null,
    period: { ...YEAR, series: 3, audits: 5, complete: false },
  });

  const logged = new Set(csvRows(at('activity.csv')).flatMap(({ audit }) => audit || []));
  expect(logged).toEqual(new Set(audits.map(({ id }: { id: string }) => id)));
  expect(text()).not.toContain(demoId);
}, 60_000);

test("tasks.csv has each task's dates, decision and proof, and adds up to the cover", async () => {
  const { at } = await pack(YEAR);
  const { counts, audits } = readJson(at('period.json'));
  const rows = csvRows(at('tasks.csv'));
  const auditOn = (day: string) =>
    audits.find(({ startedAt }: { startedAt: string }) => startedAt.startsWith(day)).id;
  const task = (name: string) => rows.find(({ label }) => label === name);
  expect(rows.filter((row) => row.in_totals === 'yes')).toHaveLength(counts.atStart + counts.opened);
  expect(task('Intranet')).toMatchObject({
    status: 'fixed',
    reasons: 'exposed',
    first_seen: '2025-12-10',
    due: '2025-12-11',
    closed: '2026-06-08',
    days_open: '180',
    days_past_due: '179',
    proof: `Audit ${auditOn('2026-06-08')} showed that it had been replaced, and that the new one was looked up and not found.`,
    decision: 'Accepted risk',
    decision_ticket: 'RISK-42',
    history: '2025-12-10 opened; 2026-01-09 decided; 2026-02-02 lapsed; 2026-06-08 fixed',
  });
  expect(task('Courier')).toMatchObject({ status: 'gone', proof: expect.stringContaining('does not show') });
  expect(task('Kiosk')).toMatchObject({
    status: 'decided',
    opened_by_audit: auditOn('2026-01-09'),
    proof: 'None yet.',
  });
  // Its risk was accepted only after the period.
  expect(task('Payroll')).toMatchObject({ status: 'open', decision: '', overdue_at_end: 'yes' });
}, 60_000);

test('the report alone leads with passwords, people and cards, each once, and not with expired cards', async () => {
  const days = clock('2026-01-10T12:00:00Z');
  const [ada, bo] = ['ada@quillmere.example', 'bo@quillmere.example'];
  const data = { passwords: [strong(1), strong(2)], addresses: [ada, bo], cards: [card(1)] };
  await using own = await harness({ now: days.now, sandbox: { data } });
  const staff = (...seeds: number[]) =>
    own.audit(
      'vault',
      vaultFile(seeds.map((seed, n) => ({ name: `=Site${n}`, username: ada, password: strong(seed) }))),
      { series: 'Staff' },
    );
  await staff(1, 1, 2);
  const list = await own.audit('emails', `email\n${ada}\n${bo}`);
  await own.audit(
    'cards',
    ['pan,expiry', `${card(1)},01/40`, ...[2, 3, 4].map((n) => `${card(n)},01/20`)].join('\n'),
  );
  days.addDays(30);
  // One login keeps the shared password, so that is not fixed.
  await staff(7, 1, 8);
  own.engine.queries.decideMany({
    id: list.id,
    on: { items: [2] },
    decision: { kind: 'done', owner: '', reason: '', until: null },
  });

  const path = join(bench.folder(), 'quarter.pdf');
  await writePeriodReport(own.engine, YEAR, { path, overwrite: false });
  const pages = pdfPages(path);
  expect(pages[0]).toContain(
    'Still exposed on 9 Feb 2026: 1 password, 1 person and 1 card. Found in the period: 2 passwords, 2 people and 1 card. Fixed: 1 password and 1 person.',
  );
  expect(pages[0]).not.toMatch(/expired/i);
  expect(pages.join(' ')).not.toMatch(/What this pack holds|manifest/);
  const { at } = await pack(YEAR, own);
  expect(pdfPages(at('cover.pdf'))[0]).toContain('Fixed: 1 password and 1 person.');
  expect(csvRows(at('tasks.csv')).map(({ label }) => label)).toContain("'=Site0");
}, 60_000);

test("February's exceptions are in the year's pack and on its cover, though a later file has none", async () => {
  const days = clock('2026-02-10T12:00:00Z');
  await using own = await harness({ now: days.now });
  const file = (code: string) =>
    [
      'id,pan,cvv',
      ...Array.from({ length: 1200 }, (_, n) => `c${n},45320151****${1000 + n},${n < 15 ? '' : code}`),
    ].join('\n');
  const february = await own.audit('cards', file('588'), { series: 'Shop' });
  days.addDays(200);
  const august = await own.audit('cards', file(''), { series: 'Shop' });

  const { at } = await pack(YEAR, own);
  expect(csvRows(at('controls.csv')).filter(({ control }) => control!.startsWith('3.3.1'))).toMatchObject([
    { audit: february.id, result: 'exceptions', exceptions: '1185' },
    { audit: august.id, result: 'no-exceptions' },
  ]);
  expect(readJson(at('period.json')).audits[0].controls).toContainEqual(
    expect.objectContaining({ reference: '3.3.1', exceptionCount: 1185 }),
  );
  expect(pdfPages(at('cover.pdf')).join(' ')).toMatch(/10 Feb 2026.{0,80} 1,185 to “No authentication data/);
  expect(csvRows(at('tasks.csv')).filter(({ subject }) => subject === 'file')).toMatchObject([
    { status: 'fixed', closed_by_audit: august.id },
  ]);
}, 60_000);

test('pseudonyms leave no name, and are the same throughout', async () => {
  const { names, at, text } = await pack({ ...YEAR, pseudonyms: true });
  const everything = `${names.join(' ')} ${text()}`;
  const { operator } = h.engine.queries.audit({ id: 'latest' });
  for (const name of [
    ...NAMES,
    'Wrenfield',
    'Quillmere',
    'Thackeray',
    'CUS-',
    'Hesketh',
    'Ambrose',
    'RISK-42',
    'be retired',
    operator,
  ])
    expect(everything.toLowerCase().includes(name.toLowerCase()), name).toBe(false);
  const report = readJson(at('03-series-3.json'));
  const kiosk = report.items.find(({ row }: { row: number }) => row === 1);
  expect(report.audit).toMatchObject({ source: 'Series 3', operator: 'Operator 1' });
  expect(csvRows(at('accepted-risks.csv'))[0]).toMatchObject({
    label: kiosk.label,
    owner: kiosk.decision.owner,
  });
  expect(new Set(csvRows(at('tasks.csv')).map(({ task }) => task))).toEqual(new Set(['']));
  expect(csvRows(at('activity.csv'))[0]).toMatchObject({ who: 'Operator 1', salt: '' });
}, 60_000);

test.runIf(hasShell())(
  "the manual's openssl check passes it and the first release's pack, and fails a changed member",
  async () => {
    const script = /```sh\n([^`]*pkeyutl[^`]*)```/.exec(
      readFileSync(join(ROOT, 'docs/verification.md'), 'utf8'),
    )![1]!;
    const status = (cwd: string) => spawnSync('sh', ['-c', script], { cwd }).status;
    const { folder, at } = await pack({ since: '2026-05-05', until: '2026-05-05' });
    expect(status(folder)).toBe(0);
    expect(status((await unzip(join(ROOT, 'test/released/format-1/pack.zip'))).folder)).toBe(0);
    writeFileSync(at('activity.csv'), '');
    expect(status(folder)).toBe(1);
  },
  60_000,
);

test('a new match from an incomplete re-check is counted and reported, and the rest stays open', async () => {
  const days = clock('2026-03-01T12:00:00Z');
  const [fresh, known] = ['ada@quillmere.example', 'bo@quillmere.example'];
  await using own = await harness({ now: days.now, sandbox: { data: { addresses: [known] } } });
  // The three requests take 150 addresses, with the fresh match among them and not the known one.
  const others = Array.from({ length: 400 }, (_, n) => `user${n}@quillmere.example`);
  const first = await own.audit('emails', ['email', fresh, ...others, known].join('\n'), { keep: true });
  own.sandbox.addData({ addresses: [fresh] });
  days.addDays(10);
  const recheck = await own.engine.recheck(first.id, own.access, { maxRequests: 3, concurrency: 1 });
  expect([recheck.status, recheck.totals.items.email.exposed]).toEqual(['incomplete', 1]);
  days.addDays(100);

  const { at } = await pack(YEAR, own);
  const { counts, series, lastDay } = readJson(at('period.json'));
  expect(counts).toMatchObject({ opened: 2, unknown: 0, atEnd: 2, overdue: 2 });
  expect(series[0]).toMatchObject({ latest: first.id, rechecks: [{ id: recheck.id, newMatches: 1 }] });
  expect(csvRows(at('overdue.csv'))).toMatchObject([
    { label: known, audit: first.id },
    { label: fresh, audit: recheck.id },
  ]);
  const [row] = csvRows(at(`01-emails.recheck-${recheck.id}.csv`));
  expect(row).toMatchObject({ label: fresh, verdict: 'exposed' });
  expect(lastDay).toBe('2026-06-19');
  expect(pdfPages(at('cover.pdf'))[0]).toMatch(/exposed on 19 Jun 2026: 2 people.* 1 new match/);
}, 60_000);

test("a spot check is reported beside the whole file, and does not pass for the period's audit", async () => {
  const days = clock('2026-03-01T12:00:00Z');
  const staff = Array.from({ length: 20 }, (_, n) => `user${n}@quillmere.example`);
  await using own = await harness({ now: days.now, sandbox: { data: { addresses: [staff[0]!] } } });
  const whole = await own.audit('emails', ['email', ...staff].join('\n'), { series: 'Staff' });
  days.addDays(40);
  own.sandbox.addData({ addresses: [staff[5]!] });
  const spot = await own.audit('emails', `email\n${staff[5]}`, { series: 'Staff' });

  const { at } = await pack(YEAR, own);
  expect(readJson(at('period.json')).series).toMatchObject([
    { latest: whole.id, spotChecks: [spot.id], counts: { opened: 2, gone: 0, atEnd: 2 } },
  ]);
  expect(csvRows(at('01-staff.csv'))).toHaveLength(20);
  expect(csvRows(at(`01-staff.spot-check-${spot.id}.csv`))).toMatchObject([{ label: staff[5] }]);
  const april = await pack({ since: '2026-04-01', until: '2026-04-30' }, own);
  expect(await verifyPack(april.path)).toMatchObject({ period: { complete: false } });
  expect(pdfPages(april.at('cover.pdf'))[0]).toContain('No whole file');
}, 60_000);

test('a miss within a date range is no all-clear, on the cover or in the overview', async () => {
  await using own = await harness({ now: clock().now });
  await own.audit('emails', 'ann@quillmere.example', { range: { until: '2025-12-31' } });
  const caveat = 'Some addresses were looked up only in exposures up to 31 Dec 2025.';
  const { at } = await pack(YEAR, own);
  const cover = pdfPages(at('cover.pdf'))[0].replace(/\s+/g, ' ');
  for (const words of ['This is not an all-clear.', caveat]) expect(cover).toContain(words);
  expect(readJson(at('period.json')).audits).toMatchObject([{ range: { until: '2025-12-31' } }]);
  expect(describeOverview(own.engine.queries.overview({})).detail).toBe(caveat);
});

test('an audit that is finished after the period meets none of its intervals, and the cover says so', async () => {
  const days = clock('2026-01-01T12:00:00Z');
  await using own = await harness({ now: days.now });
  const audit = (choices) => own.audit('emails', 'ann@quillmere.example', { series: 'Staff', ...choices });
  await audit({});
  own.engine.queries.setInterval({ kind: 'emails', name: 'Staff', days: 85 });
  days.addDays(80);
  const { id } = await audit({ offline: true });
  days.addDays(60);
  await own.engine.resume(id, null, own.access);
  const { at } = await pack({ since: '2026-01-01', until: '2026-03-31' }, own);
  expect(readJson(at('period.json')).counts.missedIntervals).toBe(1);
  const cover = pdfPages(at('cover.pdf'))[0].replace(/\s+/g, ' ');
  for (const words of ['This is not an all-clear.', '1 audit was finished only after the period.'])
    expect(cover).toContain(words);
});

test("the cover owns up to the period's deleted audits, whenever they were deleted", async () => {
  const days = clock('2026-03-01T12:00:00Z');
  await using own = await harness({ now: days.now });
  const { id } = await own.audit('cards', CARD_FILE);
  await own.audit('cards', CARD_FILE);
  days.addDays(400);
  own.engine.queries.deleteAudit({ id });
  const { at } = await pack(YEAR, own);
  expect(readJson(at('period.json'))).toMatchObject({ lastDay: YEAR.until, deletedAudits: 1 });
  expect(pdfPages(at('cover.pdf'))[0]).toContain('1 more audit was made and later deleted');
}, 60_000);

test('veraPDF passes the cover as PDF/UA-1 and PDF/A-2b', { timeout: 180_000 }, async ({ skip }) => {
  skip(!hasVeraPdf(), 'verapdf is not on PATH');
  const { at } = await pack({ ...YEAR, scope: 'Every shop', reviewer: 'Ambrose' });
  expect(veraPdfFaults([at('cover.pdf')])).toEqual([]);
});

test('a period that is backwards or has no audit is refused', async () => {
  await expect(pack({ since: YEAR.until, until: YEAR.since })).rejects.toMatchObject({ code: 'bad-period' });
  await expect(pack({ since: '2026-07-01', until: '2026-07-31' })).rejects.toMatchObject({
    code: 'empty-period',
  });
});

test('a large report is split into whole files that hold each row once', async () => {
  const rows = Array.from({ length: 9000 }, (_, n) => `${'customer-'.repeat(12)}${n},${CARDS.clean}`);
  const id = await bench.audit('cards', ['customer_id,card_number', ...rows].join('\n'));
  const { engine } = bench.h;
  const folder = bench.folder();
  const limit = 1_000_000;
  const add = async (name: string, content: unknown) => {
    const bytes = Buffer.concat(content as Buffer[]);
    expect(bytes.length).toBeLessThanOrEqual(limit);
    writeFileSync(join(folder, name), bytes);
  };
  const names = await addReport(add, 'shop', buildReport(engine, select(engine, { id })), limit);
  expect(names).toEqual(expect.arrayContaining(['shop.part-1.csv', 'shop.part-2.csv', 'shop.part-2.json']));
  const parts = (ending: string) =>
    names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
  expect(parts('.csv').flatMap((path) => csvRows(path))).toEqual(csvRows(await bench.write('csv', { id })));
  expect(parts('.json').flatMap((path) => readJson(path).items)).toEqual(
    readJson(await bench.write('json', { id })).items,
  );
}, 60_000);
