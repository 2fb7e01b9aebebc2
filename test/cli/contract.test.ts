import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { card, logins, strong, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { NO_ACCOUNT, NO_DATA_KEY, onLinux, until, unwrapped, workbench } from './support/workbench.ts';

test('a vault audit gives every item, exits 1 on a match, and can be listed, shown and deleted', async () => {
  const w = await workbench({
    data: {
      passwords: [strong('leaked'), { password: strong('listed'), revealedInExposure: false }],
      nearMisses: [strong('near')],
      addresses: [{ address: 'ada@firm.example', exposureIds: ['e1', 'withdrawn'] }],
      exposures: [{ id: 'e1', title: 'forum.example' }],
    },
  });
  const entries = [
    { title: 'Leaked', password: strong('leaked'), username: 'ada@firm.example' },
    { title: 'Listed', password: strong('listed') },
    { title: 'Near', password: strong('near'), url: 'http://near.example' },
    { title: 'Twin A', password: strong('twin') },
    { title: 'Twin B', password: strong('twin') },
  ];
  const path = w.file('vault.json', vault(entries, [{ type: 2, name: 'Memo', notes: 'text' }]));
  const { status, value } = await w.json(['vault', path, '--name', 'First']);

  expect(status).toBe(1);
  expect(value).toMatchObject({ kind: 'vault', status: 'complete', demo: false, name: 'First' });
  const byLabel = Object.fromEntries(value.items.map((item: { label: string }) => [item.label, item]));
  expect(value.items).toHaveLength(7);
  expect(byLabel).toMatchObject({
    Leaked: { row: 1, kind: 'password', verdict: 'exposed', findings: [], exposureIds: [] },
    'ada@firm.example': { row: 1, kind: 'email', verdict: 'exposed' },
    Listed: { row: 2, verdict: 'dictionary' },
    Near: { row: 3, verdict: 'not-found', findings: ['insecure-url'] },
    'Twin A': { row: 4, verdict: 'not-found', findings: ['reused'] },
    'Twin B': { row: 5, verdict: 'not-found', findings: ['reused'] },
    Memo: { row: 6, verdict: 'skipped', reason: 'note' },
  });
  expect(byLabel.Leaked).not.toHaveProperty('reason');
  expect(byLabel['ada@firm.example'].exposureIds.toSorted()).toEqual(['e1', 'withdrawn']);
  expect(value.exposures).toMatchObject([{ id: 'e1', title: 'forum.example' }]);
  expect(value.unavailableExposureIds).toEqual(['withdrawn']);

  expect(await w.json(['show', value.id])).toMatchObject({ status: 0, value });
  const clean = await w.json(['vault', w.file('clean.json', vault(logins(2)))]);
  expect(clean).toMatchObject({ status: 0, stderr: '' });
  expect((await w.json(['list'])).value.audits).toMatchObject([
    { id: clean.value.id, kind: 'vault', status: 'complete' },
    { id: value.id, kind: 'vault', status: 'complete' },
  ]);
  expect(await w.json(['delete', 'latest'])).toMatchObject({ status: 0, value: { id: clean.value.id } });
  expect(await w.json(['show', clean.value.id])).toMatchObject({
    status: 2,
    value: { error: { code: 'audit-not-found' } },
  });
});

test('what the user left out is not checked, is not sent, and does not make the exit status 1', async () => {
  const w = await workbench();
  const path = w.file('v.json', vault([{ title: 'A', password: strong(1), username: 'ada@firm.example' }]));
  const { status, value } = await w.json(['vault', path, '--skip', 'emails,cards']);
  expect(status).toBe(0);
  expect(value.items).toContainEqual(
    expect.objectContaining({ kind: 'email', verdict: 'not-checked', reason: 'left-out' }),
  );
  expect(value.sent.addressHashes).toBe(0);
});

test('several card files make one batch, with one request per prefix', async () => {
  const w = await workbench({ data: { cards: [card(1), card(7)] } });
  const north = w.file(
    'north.csv',
    `Ref,Acct,Other\ncus_1,${card(1)},x\ncus_2,${card(2)},y\ncus_3,4.53202E+15,z\n`,
  );
  const south = w.file('south.csv', `Ref,Acct\ncus_4,${card(7).slice(0, 8)}****${card(7).slice(-4)}\n`);
  const { status, value } = await w.json(['cards', north, south, '--column', 'acct', '--id-column', '1']);
  expect(status).toBe(1);
  expect(verdicts(value)).toEqual({
    cus_1: 'exposed',
    cus_2: 'not-found',
    cus_3: 'not-checked',
    cus_4: 'possible',
  });
  expect(value.items[3]).toMatchObject({ kind: 'card', file: 1, row: 1 });
  expect(w.sandbox.requests.filter(({ url, body }) => (url + body).includes('45320151'))).toHaveLength(1);
  const { stdout } = await w.run(['show', 'latest']);
  expect(stdout).toMatch(/Exposed: 1 card\n.*\n +cus_1 /);
  expect(stdout).toMatch(/Possible match: 1 card\n.*\n +cus_4 /);
});

test('an unreadable row alone makes the exit status 1, and is named by its row', async () => {
  const w = await workbench();
  const { status, stdout } = await w.run([
    'emails',
    w.file('a.txt', 'ada@firm.example\nbob@\neve@firm.example\n'),
  ]);
  expect(status).toBe(1);
  expect(unwrapped(stdout)).toMatch(/Not checked 1 address .*\(row 2\)/);
});

test('a date range narrows the look-up and is shown beside "not found"', async () => {
  const w = await workbench({
    data: {
      addresses: [{ address: 'ada@firm.example', exposureIds: ['old'] }],
      exposures: [{ id: 'old', date: '2019-05-14T00:00:00.000Z', dateAdded: '2019-06-14T00:00:00.000Z' }],
    },
  });
  const path = w.file('staff.txt', 'Ada <Ada@firm.example>\n');
  const narrowed = await w.run(['emails', path, '--since', '2024-01-01', '--until', '2024-06-30']);
  expect(narrowed.status).toBe(0);
  expect(narrowed.stdout).toMatch(/Not found from 1 Jan 2024 to 30 Jun 2024 +1/);
  expect(await w.json(['emails', path])).toMatchObject({
    status: 1,
    value: { kind: 'emails', items: [{ kind: 'email', verdict: 'exposed', exposureIds: ['old'] }] },
  });
});

test('a dry run sends and saves nothing', async () => {
  const w = await workbench();
  const path = w.file('v.json', vault(logins(3)));
  const text = await w.run(['vault', path, '--dry-run']);
  expect(text.status).toBe(0);
  expect(text.stdout).toContain('Password prefixes: 3');
  expect(text.stdout).toContain('Probes: at most');
  expect((await w.json(['vault', path, '--dry-run'])).value).toMatchObject({
    dryRun: true,
    requests: 3,
    outgoing: { passwordPrefixes: 3 },
  });
  expect(w.sandbox.requests).toEqual([]);
  expect((await w.json(['list'])).value).toEqual({ audits: [] });
});

test('domains and exposures come from the service, and from the last copy when it is gone', async () => {
  const w = await workbench({
    data: {
      domains: [
        { domain: 'firm.example', customData: 'hq', webhookURL: 'https://hooks.example/x?token=hush' },
      ],
      exposures: [{ id: 'e1', title: 'forum.example', sourceURLs: ['https://dump.example/a'] }],
    },
  });
  await w.run(['emails', w.file('staff.txt', 'ada@firm.example\nbo@shop.example\ncy@gmail.com\n')]);
  const listed = await w.json(['domains', '--webhooks']);
  expect(listed.value.unmonitored).toMatchObject([
    { domain: 'shop.example', addresses: 1, series: ['staff'] },
  ]);
  expect((await w.run(['domains'])).stdout).toMatch(
    /^1 domain in your audits is not monitored\n.*\n +shop\.example/,
  );
  expect(listed.value.domains).toContainEqual(
    expect.objectContaining({ domain: 'firm.example', webhookHost: 'hooks.example' }),
  );
  expect(listed.stdout).not.toContain('hush');
  expect((await w.json(['domains', '--custom-data', 'hq'])).value.domains).toMatchObject([
    { domain: 'firm.example' },
  ]);
  expect((await w.json(['domains', 'firm.example'])).value).toMatchObject({
    monitored: true,
    domains: [{ domain: 'firm.example' }],
  });
  expect(await w.json(['domains', 'other.example'])).toMatchObject({
    status: 0,
    value: { monitored: false, domains: [] },
  });
  expect((await w.json(['exposure', 'e1'])).value).toMatchObject({ id: 'e1', title: 'forum.example' });
  expect((await w.json(['exposure', 'e2'])).status).toBe(2);

  await w.sandbox.close();
  expect((await w.json(['domains'])).value).toMatchObject({
    saved: true,
    domains: { length: listed.value.domains.length },
  });
  const { stdout } = await w.run(['exposure', 'e1']);
  expect(stdout).toContain('forum.example');
  expect(stdout).toContain('https[:]//dump[.]example/a');
});

test('the demo needs no account or keychain, marks itself, and says where its PDF is', async () => {
  const w = await workbench();
  const { status, stdout, stderr } = await w.run(['demo'], { env: { ...NO_ACCOUNT, ...NO_DATA_KEY } });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^DEMO/);
  const report = /^ +(.*\.pdf)$/m.exec(stdout)![1];
  expect(dirname(report)).toBe(w.cwd);
  expect(readFileSync(report).subarray(0, 5).toString()).toBe('%PDF-');
  if (onLinux) expect(execFileSync('pdftotext', [report, '-']).toString()).toContain('Larkfield');

  const { value } = await w.json(['demo', '--out', 'again.pdf']);
  expect(value).toMatchObject({ demo: true, status: 'complete', audits: { length: 3 } });
  expect(w.sandbox.requests).toEqual([]);
  expect((await w.run(['list'])).stdout.match(/DEMO/g)).toHaveLength(6);
});

test.skipIf(process.platform === 'win32')('the sandbox command serves demo audits until Ctrl-C', async () => {
  const w = await workbench();
  const server = w.start(['sandbox', '--json', '--latency', '1', '--fault', '500=0.2', '--seed', '3']);
  await until(() => server.seen().endsWith('\n'));
  const { baseUrl, port } = JSON.parse(server.seen());
  const env = { EXPOSURE_AUDIT_BASE_URL: `${baseUrl}/v1` };
  const audit = await w.json(['vault', w.file('v.json', vault([{ title: 'A', password: 'hunter2' }]))], {
    env,
  });
  expect(audit.value).toMatchObject({ demo: true, items: [{ verdict: 'exposed' }] });
  expect(audit.stderr).toContain('DEMO');
  expect((await w.json(['sandbox', '--port', String(port)])).value.error.code).toBe('port-unavailable');
  server.child.kill('SIGINT');
  expect((await server.done).status).toBe(0);
});
