import { renameSync } from 'node:fs';
import kdbxweb from 'kdbxweb';
import { describe, expect, test } from 'vitest';
import type { Choices } from '../../shared/audits.ts';
import type { Manager } from '../../shared/origin.ts';
import type { AuditInput, RunOptions } from '../engine-inputs.ts';
import { writeKdbx } from '../import/vault/testing/kdbx.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, logins, strong, vault, type Login } from '../testing/inputs.ts';
import { bwItems, bwStatus, fakeBitwarden, fakeOnePassword, OP_GET, opItems } from '../testing/programs.ts';
import { DONE, serving, statuses, taskOf } from '../testing/tasks.ts';

const exposed = (title: string): Login => ({ title, password: strong(`exposed ${title}`) });
const changed = (title: string): Login => ({ title, password: strong(`new ${title}`) });
const DATA = {
  passwords: ['Mail', 'Bank', 'Shop', 'Payroll', 'Next'].map((title) => exposed(title).password),
};
const OWN = [exposed('Mail'), ...logins(5)];
const SHARED = [exposed('Payroll')];
const CARD = { id: 'card', type: 3, name: 'Visa', card: { number: card(1) } };

async function run(h: Harness, input: Partial<AuditInput>, choices: Choices & RunOptions = {}) {
  return (await h.engine.open({ kind: 'vault', files: [], ...input }, h.access)).run(choices);
}
const live = (h: Harness, choices?: Choices & RunOptions, manager: Manager = 'bitwarden') =>
  run(h, { files: [{ manager }], cached: choices?.offline }, choices);

function markDone(h: Harness, id: string, ...labels: string[]) {
  h.engine.queries.decideMany({
    id,
    on: { items: [], tasks: labels.map((label) => taskOf(h, label).id) },
    decision: DONE,
  });
}

describe.skipIf(process.platform === 'win32')('a live read', () => {
  test('confirms fixes by name, keeps them when repeated, and is never an older file', async () => {
    await using h = await serving(DATA);
    const before = [...OWN, exposed('Bank'), exposed('Shop')];
    const bw = fakeBitwarden(bwItems(before));
    const first = await live(h, { skip: ['emails'], keep: true });
    expect(first).toMatchObject({ series: 'Bitwarden (ann@firm.example)', exportAdvice: null });
    markDone(h, first.id, 'Bank', 'Shop');

    bw.answer({
      'list items': bwItems([
        changed('Mail'),
        ...logins(5),
        exposed('Bank'),
        { ...exposed('Next'), title: 'Shop' },
      ]),
    });
    for (const _time of ['first', 'repeated']) {
      const again = await run(h, { repeats: first.id });
      expect(again).toMatchObject({ series: first.series, skip: ['emails'], kept: true });
      expect(h.engine.queries.confirmed(again)).toEqual({
        fixed: { count: 1, names: ['Mail'] },
        unchanged: { count: 1, names: ['Bank'] },
        changed: { count: 1, names: ['Shop'] },
      });
    }
    h.addDays(2);
    expect(h.engine.queries.confirmed(await live(h)).fixed.count).toBe(0);
    expect(h.engine.queries.confirmed(first).fixed.count).toBe(0);

    bw.answer({ 'list items': bwItems(before) });
    expect(await live(h)).toMatchObject({ extent: 'whole', series: first.series });
    expect(statuses(h).Mail).toBe('open');
  });

  test("joins the account's export among many shared items, and a later export takes none of them for gone", async () => {
    await using h = await serving(DATA);
    const exported = await h.audit('vault', vault(OWN));
    await h.audit('vault', vault(logins(1)), { series: 'One login' });
    const many = logins(30).slice(5);
    const bw = fakeBitwarden(bwItems(OWN, [...SHARED, ...many]));
    const read = await live(h);
    expect(read).toMatchObject({ series: exported.series, extent: 'whole' });
    expect(statuses(h)).toEqual({ Mail: 'open', Payroll: 'open' });

    bw.answer({ 'list items': bwItems(OWN, SHARED) });
    const smaller = await live(h, { whole: true });
    const later = await h.audit('vault', vault([changed('Mail'), ...logins(5)]));
    expect(later).toMatchObject({ series: exported.series, extent: 'partial' });
    expect(statuses(h)).toEqual({ Mail: 'fixed', Payroll: 'open' });
    expect(h.engine.queries.origin(later)).toMatchObject({ from: 'program', auditId: smaller.id });
  });

  test('that has lost much of the vault closes nothing, and a cached copy undoes no later export', async () => {
    await using h = await serving(DATA);
    const bw = fakeBitwarden(bwItems(OWN));
    await live(h);
    bw.answer({ 'list items': bwItems(logins(2)) });
    expect((await live(h)).extent).toBe('partial');
    await h.audit('vault', vault([...OWN, exposed('Bank')]));
    bw.answer({ 'list items': bwItems(OWN) });
    expect((await live(h, { offline: true })).extent).toBe('older');
    expect(statuses(h)).toEqual({ Mail: 'open', Bank: 'open' });
  });

  test("stays apart from a colleague's account and from the organisation's export", async () => {
    await using h = await serving(DATA);
    const shared = [...SHARED, ...logins(9)];
    const organisation = {
      encrypted: false,
      collections: [{ id: 'finance', organizationId: 'firm' }],
      items: bwItems([], shared),
    };
    await h.audit('vault', JSON.stringify(organisation));
    const bw = fakeBitwarden(bwItems([exposed('Mail')], shared));
    const ann = await live(h);
    bw.answer({
      status: bwStatus({ userId: 'second-user', userEmail: 'bob@firm.example' }),
      'list items': bwItems([], shared),
    });
    for (const attempt of [() => run(h, { repeats: ann.id }), () => live(h, { series: ann.series })])
      await expect(attempt()).rejects.toMatchObject({ code: 'different-account' });
    await live(h);
    expect(h.engine.queries.listSeries({}).map(({ name, audits }) => [name, audits])).toEqual([
      ['Bitwarden (ann@firm.example)', 1],
      ['Bitwarden (bob@firm.example)', 1],
      ['vault', 1],
    ]);

    // No row of the vault has her address.
    await h.erase({ text: 'ann@firm.example' });
    expect(JSON.stringify(h.engine.queries.listAudits({}))).not.toContain('ann@');
  });

  test('is finished from its program, or audited afresh once the vault has changed', async () => {
    await using h = await serving(DATA);
    const bw = fakeBitwarden([...bwItems(OWN), CARD]);
    const first = await live(h, { offline: true });
    expect(first.finishWith).toBe('file');
    expect(await h.engine.resume(first.id, null, h.access)).toMatchObject({
      id: first.id,
      status: 'complete',
    });

    const second = await live(h, { offline: true });
    bw.answer({ status: bwStatus({ userId: 'second-user' }), 'list items': bwItems(logins(1)) });
    await expect(h.engine.resume(second.id, null, h.access)).rejects.toMatchObject({
      code: 'different-account',
    });
    bw.answer({ status: bwStatus(), 'list items': [...bwItems([changed('Mail'), ...logins(5)]), CARD] });
    const fresh = await h.engine.resume(second.id, null, h.access);
    expect(fresh).toMatchObject({ status: 'complete', series: first.series });
    expect(fresh.id).not.toBe(second.id);
    expect(statuses(h).Mail).toBe('fixed');
  });

  test('does not join a browser that has a few of its logins, nor send what the user kept back', async () => {
    await using h = await serving(DATA);
    const mail = { ...exposed('Mail'), url: 'https://mail.example', username: 'ann' };
    await h.audit('vault', `name,url,username,password\nMail,${mail.url},ann,${mail.password}\n`);
    fakeBitwarden(bwItems([mail, ...logins(5)]));
    const requests = h.sandbox.requests.length;
    const first = await live(h, { offline: true });
    expect(first.series).toBe('Bitwarden (ann@firm.example)');
    const second = await run(h, { repeats: first.id });
    expect([second.stopReason, h.sandbox.requests.length]).toEqual(['offline', requests]);
    await h.engine.resume(second.id, null, h.access);
    expect((await run(h, { repeats: second.id })).status).toBe('complete');
  });

  test('of 1Password is named for the account, and confirms a fix', async () => {
    await using h = await serving(DATA);
    const op = fakeOnePassword(OWN);
    const first = await live(h, {}, '1password');
    expect(first.series).toBe('1Password (ann@firm.example)');
    op.answer({ [OP_GET]: opItems([changed('Mail'), ...logins(5)]) });
    expect(h.engine.queries.confirmed(await run(h, { repeats: first.id })).fixed.names).toEqual(['Mail']);
  });
});

test('an encrypted file is read again with its key file, and its origin follows the audits', async () => {
  await using h = await harness({ sandbox: { data: DATA } });
  const keyFile = Buffer.alloc(32, 7);
  const database = (login: Login, id = 'AAECAwQFBgcICQoLDA0ODw==') =>
    writeKdbx({ keyFile }, (kdbx) => {
      kdbx.getDefaultGroup().uuid = new kdbxweb.KdbxUuid(id);
      const { fields } = kdbx.createEntry(kdbx.getDefaultGroup());
      fields.set('Title', login.title).set('Password', login.password);
    });
  const { queries } = h.engine;
  const password = 'open sesame';
  const [path, keyFilePath] = [
    h.file('team.kdbx', await database(exposed('Mail'))),
    h.file('team.key', keyFile),
  ];
  const plain = await h.audit('vault', vault([exposed('Mail')]), { series: 'Team' });
  expect(queries.origin(plain)).toMatchObject({
    from: 'export',
    maker: 'bitwarden',
    formatName: 'Bitwarden JSON',
  });
  const first = await run(h, { files: [{ path }], keyFilePath, password }, { series: 'Team', pwned: true });
  expect(queries.origin(plain)).toMatchObject({
    from: 'file',
    name: 'team.kdbx',
    asksPassword: true,
    state: 'unchanged',
  });
  expect(JSON.stringify([first, queries.origin(first)])).not.toContain(path);

  h.file('team.kdbx', await database(changed('Mail'), 'DwECAwQFBgcICQoLDA0ODw=='));
  await expect(run(h, { repeats: first.id, password })).rejects.toMatchObject({ code: 'different-file' });
  h.file('team.kdbx', await database(changed('Mail')));
  expect(queries.origin(first)).toMatchObject({ state: 'changed' });
  const second = await run(h, { repeats: first.id, password });
  expect(second.sources.map(({ id }) => id)).toContain('pwned');
  expect(queries.confirmed(second).fixed.names).toEqual(['Mail']);

  for (const moved of [path, keyFilePath]) renameSync(moved, `${moved}.moved`);
  expect(queries.origin(second)).toMatchObject({
    state: 'moved',
    keyFile: { name: 'team.key', hasMoved: true },
  });
  await expect(run(h, { repeats: second.id, password })).rejects.toMatchObject({ code: 'file-moved' });
  queries.deleteAudit(second);
  queries.moveAudit({ id: first.id, to: 'Other' });
  expect([plain, first].map((audit) => queries.origin(audit).from)).toEqual(['export', 'file']);

  // A path that holds a card number is not kept.
  const files = [{ path: h.file(`${card(1)}.kdbx`, await database(changed('Mail'))) }];
  const numbered = await run(
    h,
    { files, keyFilePath: `${keyFilePath}.moved`, password },
    { series: 'Numbered' },
  );
  expect(queries.origin(numbered).from).toBe('export');
});
