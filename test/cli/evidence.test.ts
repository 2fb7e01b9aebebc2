import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { card, strong, vault } from '../../src/core/testing/inputs.ts';
import { NO_ACCOUNT, NO_DATA_KEY, workbench } from './support/workbench.ts';

async function audited() {
  const w = await workbench({ data: { passwords: [strong(1), strong(2)] } });
  const entries = [
    { title: 'Payroll', password: strong(1), folder: 'Finance' },
    { title: 'Newsletter', password: strong(2), folder: 'Marketing' },
  ];
  await w.run(['vault', w.file('v.json', vault(entries))]);
  return { ...w, read: (name: string) => readFileSync(join(w.cwd, name), 'latin1') };
}

test('every format is written with no service, and a file is replaced only by --force', async () => {
  const w = await audited();
  await w.sandbox.close();
  const starts = {
    pdf: /^%PDF-/,
    html: /^<!doctype html/i,
    xlsx: /^PK/,
    csv: /Payroll/,
    json: /^\{/,
    pack: /^PK/,
  };
  for (const [format, start] of Object.entries(starts)) {
    const { status, value } = await w.json(['report', 'latest', '--format', format, '--out', format], {
      env: NO_ACCOUNT,
    });
    expect({ status, path: value.path }).toEqual({ status: 0, path: join(w.cwd, format) });
    expect(w.read(format)).toMatch(start);
  }
  const again = ['report', 'latest', '--format', 'json', '--out', 'pdf'];
  expect(await w.json(again)).toMatchObject({ status: 2, value: { error: { code: 'file-exists' } } });
  expect(w.read('pdf')).toMatch(starts.pdf);
  expect((await w.run([...again, '--force'])).status).toBe(0);
  expect(w.read('pdf')).toMatch(starts.json);
  expect(readdirSync(w.cwd).sort()).toEqual(Object.keys(starts).sort());
});

test("a report takes the user's options, and the settings where they are silent", async () => {
  const w = await audited();
  await w.run(['settings', '--organisation', 'Firm Ltd', '--preparer', 'Overridden']);
  const options = ['--preparer', 'Compliance', '--scope', 'Head office', '--frameworks', 'cis,pci-dss'];
  await w.run([
    'report',
    'latest',
    '--out',
    'a.html',
    ...options,
    '--folder',
    'Finance',
    '--compare-with',
    'none',
  ]);
  for (const text of ['Firm Ltd', 'Compliance', 'Head office', 'CIS Controls', 'Payroll'])
    expect(w.read('a.html')).toContain(text);
  expect(w.read('a.html')).not.toMatch(/Overridden|Newsletter|OWASP/);
  await w.run(['report', 'latest', '--out', 'b.json', '--pseudonyms']);
  expect(w.read('b.json')).not.toMatch(/Payroll|Newsletter/);

  const kinds = (await w.json(['activity'])).value.activity.map(({ kind }: { kind: string }) => kind);
  expect([kinds[0], kinds.at(-1)]).toEqual(['export', 'import']);
  await w.run(['activity', '--out', 'log.csv']);
  expect(parse(readFileSync(join(w.cwd, 'log.csv')), { bom: true, columns: true })).toHaveLength(
    kinds.length,
  );
});

test('a pack verifies on another machine, and fails when changed or signed by another key', async () => {
  const w = await audited();
  const { fingerprint } = (await w.json(['report', 'latest', '--out', 'pack.zip'])).value;
  expect((await w.json(['status'])).value.signerFingerprint).toBe(fingerprint);
  const elsewhere = join(w.temporary, 'elsewhere');
  const env = { ...NO_ACCOUNT, ...NO_DATA_KEY, EXPOSURE_AUDIT_HOME: elsewhere };
  const verified = await w.run(['verify', 'pack.zip', '--pin', fingerprint], { env });
  expect(verified.status).toBe(0);
  expect(verified.stdout).toContain(fingerprint);
  expect(existsSync(elsewhere)).toBe(false);

  expect(await w.json(['verify', 'pack.zip', '--pin', '0'.repeat(64)])).toMatchObject({
    status: 1,
    value: { valid: false, pinMatches: false },
  });
  const bytes = readFileSync(join(w.cwd, 'pack.zip'));
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(join(w.cwd, 'changed.zip'), bytes);
  expect(await w.run(['verify', 'changed.zip'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FAILED/),
  });
  expect((await w.run(['verify', w.file('text.zip', 'not a zip')])).status).toBe(1);
});

test('the action list holds the cards to act on', async () => {
  const w = await workbench({ data: { cards: [card(2)] } });
  await w.run(['cards', w.file('c.csv', `customer_id,card_number\ncus_1,${card(1)}\ncus_2,${card(2)}\n`)]);
  const { value } = await w.json(['report', 'latest', '--format', 'actions']);
  expect(value.rows).toBe(1);
  expect(parse(readFileSync(value.path), { bom: true, columns: true })).toMatchObject([
    { merchant_id: 'cus_2', last_four: expect.stringContaining(card(2).slice(-4)) },
  ]);
});

test("a period's report is saved alone when the file's name asks for a PDF", async () => {
  const w = await audited();
  const period = ['evidence', '--since', '2000-01-01', '--until', '2999-12-31'];
  expect((await w.json([...period, '--out', 'quarter.pdf'])).value).toMatchObject({ format: 'pdf' });
  expect(w.read('quarter.pdf')).toMatch(/^%PDF-/);
  expect((await w.json(period)).value).toMatchObject({
    format: 'pack',
    path: expect.stringMatching(/\.zip$/),
  });
});
