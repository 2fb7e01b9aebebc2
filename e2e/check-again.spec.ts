import { chmodSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import kdbxweb from 'kdbxweb';
import { writeKdbx } from '../src/core/import/vault/testing/kdbx.ts';
import { card, logins, strong, vault } from '../src/core/testing/inputs.ts';
import { searchWhile } from '../src/core/testing/search.ts';
import { signedInBitwarden } from '../test/bitwarden/signed-in.ts';
import { MASTER_PASSWORD, type StoredLogin } from '../test/bitwarden/stand-in.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const START = 'Check for exposure';
/** Each call of bw takes a second or more, and a read makes several. */
const READING = { timeout: 120_000 };

/** Those of every process on the machine, where the system shows them. */
function argumentsInUse() {
  const ids = process.platform === 'linux' ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  return ids.flatMap((id) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8');
    } catch {
      return [];
    }
  });
}

test('Bitwarden is audited with no export, and "Check again" confirms a fix', async ({ app, service }) => {
  test.skip(process.platform === 'win32', 'The wrapper around bw is a shell script.');
  test.setTimeout(400_000);
  const { button, field, text, inspect } = screenOf(app);
  const stored: StoredLogin[] = ['Mail', 'Payroll'].map((title) => ({ title, password: strong(title) }));
  const secrets = [MASTER_PASSWORD, strong('Mail'), strong('Payroll'), strong('new')];
  const { account } = await service({ data: { passwords: stored.map(({ password }) => password) } });
  using bitwarden = await signedInBitwarden(join(app.root, 'bitwarden'), stored);
  const seen = new Set<string>();
  const watch = setInterval(() => argumentsInUse().forEach((line) => seen.add(line)), 300).unref();
  await app.launch({ welcomed: true, account, env: { ...bitwarden.env, BW_SESSION: '' } });

  async function unlock() {
    await field('Master password').fill(MASTER_PASSWORD, READING);
    await button('Unlock').click();
  }
  await app.menu('new');
  await expect(button('Read from Bitwarden')).toBeVisible();
  await inspect('live-new');
  await button('Read from Bitwarden').click();
  await unlock();
  await button(START).click(READING);
  await expect(button('Check again')).toBeVisible();
  const { id } = await app.call('audit', { id: 'latest' });
  const tasks = (await app.call('tasks', {})).map((task) => task.id);
  const decision = { kind: 'done', owner: '', reason: '', until: null } as const;
  await app.call('decideMany', { id, on: { items: [], tasks }, decision });

  stored[0]!.password = strong('new');
  await button('Check again').click();
  await inspect('live-unlock');
  await unlock();
  await expect(text('Confirmed fixed (1): Mail')).toBeVisible(READING);
  await expect(text('Marked done, but unchanged (1): Payroll')).toBeVisible();
  await inspect('live-confirmed');

  clearInterval(watch);
  await app.quit();
  const elsewhere = [...seen, ...bitwarden.calls(), app.output].join('\n');
  expect(elsewhere).toContain('unlock --passwordenv');
  expect(secrets.filter((secret) => elsewhere.includes(secret))).toEqual([]);
  // The record of all that main sent to the page is among these files.
  expect(searchWhile(app.root, secrets).end()).toMatchObject({
    found: [],
    files: expect.arrayContaining(['ipc.jsonl', 'bitwarden/data/data.json']),
  });
});

test('"Check again" asks only for a database\'s password, says what has moved, and guides a new export', async ({
  app,
  service,
}) => {
  const { button, field, text, row, goTo, inspect } = screenOf(app);
  const again = (series: RegExp) => row(series).getByRole('button', { name: 'Check again' });
  const submit = () => app.page.getByRole('dialog').getByRole('button', { name: 'Check again' });
  const keyFile = Buffer.alloc(32, 7);
  const database = (password: string) =>
    writeKdbx({ keyFile }, (kdbx) => {
      const group = kdbx.getDefaultGroup();
      group.uuid = new kdbxweb.KdbxUuid('AAECAwQFBgcICQoLDA0ODw==');
      kdbx.createEntry(group).fields.set('Title', 'Router').set('Password', password);
    });
  const { account } = await service({ data: { passwords: [strong('old'), strong(0)] } });
  await app.launch({ welcomed: true, account });
  const [path, keyPath] = [
    app.file('team.kdbx', await database(strong('old'))),
    app.file('team.key', keyFile),
  ];
  const [file, key] = await app.tokens([path, keyPath]);
  await app.call('openDraft', {
    kind: 'vault',
    input: { files: [file!] },
    keyFile: key,
    password: 'open sesame',
  });
  await app.ended(await app.call('startDraft', { choices: {} }));
  await app.audit('vault', [app.file('office.json', vault(logins(2)))]);
  await app.page.reload();

  await again(/team/).click();
  await expect(text('It has not changed since the last audit.')).toBeVisible();
  await button('Cancel').click();
  app.file('team.kdbx', await database(strong('new')));
  renameSync(keyPath, app.path('other.key'));
  await again(/team/).click();
  await expect(text('The key file has moved.')).toBeVisible();
  await inspect('again-file');
  await app.answerOpenDialog(app.path('other.key'));
  await button('Choose key file…').click();
  await field('Password').fill('wrong');
  await submit().click();
  await expect(app.page.getByRole('dialog').getByRole('alert')).toBeVisible();
  await field('Password').fill('open sesame');
  await submit().click();
  await expect(text('Confirmed fixed (1): Router')).toBeVisible();

  renameSync(path, app.path('elsewhere.kdbx'));
  await button('Check again').click();
  await expect(text('team.kdbx has moved.')).toBeVisible();
  await inspect('again-moved');
  await button('Cancel').click();

  await goTo('Overview');
  await inspect('again-overview');
  await again(/office/).click();
  await expect(text('Choose encrypted JSON')).toBeVisible();
  await inspect('again-export');
  // Too little of it is in the series for it to join by itself.
  const next = logins(5).map((login, index) =>
    index === 0 ? { ...login, password: strong('next') } : login,
  );
  await app.answerOpenDialog(app.file('download.json', vault(next)));
  await button('Choose the file…').click();
  await button(START).click();
  await expect(text('Confirmed fixed (1): Site 1')).toBeVisible();
});

test('a failed sync offers the cached vault, "Finish" reads it again, and "Cancel" ends the program', async ({
  app,
  service,
}) => {
  test.skip(process.platform === 'win32', 'The program is a shell script.');
  const { button, field, text, inspect } = screenOf(app);
  const status = {
    status: 'locked',
    userId: 'one',
    userEmail: 'ann@firm.example',
    lastSync: '2026-01-05T09:00:00Z',
  };
  const items = [
    { id: 'a', type: 3, name: 'Visa', card: { number: card(1) } },
    ...JSON.parse(vault(logins(1))).items,
  ];
  const script = `#!/bin/sh
. '${app.file('before', '[ "$1" = sync ] && exit 1')}'
case "$1" in
status) echo '${JSON.stringify(status)}';;
unlock) [ "$BW_PASSWORD" = right ] && echo key;;
list) echo '${JSON.stringify(items)}';;
--version) echo 2026.9.0;;
esac`;
  chmodSync(app.file('bw', script), 0o755);
  const { account } = await service();
  await app.launch({
    welcomed: true,
    account,
    env: { PATH: `${app.path('')}${delimiter}${process.env.PATH}`, BW_SESSION: '' },
  });
  async function unlock(password = 'right') {
    await field('Master password').fill(password);
    await button('Unlock').click();
  }

  await app.menu('new');
  await button('Read from Bitwarden').click();
  await unlock();
  await expect(text('Bitwarden could not sync')).toBeVisible();
  await inspect('live-sync-failed');
  await button('Read the cached vault').click();
  await expect(text(/cached copy, last synced on 5 Jan 2026/)).toBeVisible();
  await inspect('live-preview');
  await button('Audit without sending anything').click();

  app.file('before', '');
  await button('Finish').click();
  await unlock('wrong');
  await expect(app.page.getByRole('dialog').getByRole('alert')).toContainText('did not unlock');
  await unlock();
  await expect(button('Check again')).toBeVisible();
  expect(await app.call('listAudits', {})).toMatchObject([{ status: 'complete' }]);

  app.file(
    'before',
    `echo $$ > '${app.path('new')}'; mv '${app.path('new')}' '${app.path('pid')}'; exec sleep 600`,
  );
  await button('Check again').click();
  await unlock();
  await expect.poll(() => existsSync(app.path('pid'))).toBe(true);
  await button('Cancel').click();
  await expect(() =>
    expect(() => process.kill(Number(readFileSync(app.path('pid'), 'utf8')), 0)).toThrow('ESRCH'),
  ).toPass();
});
