import { expect, test } from 'vitest';
import type { Harness } from '../../testing/harness.ts';
import { strong, vault, verdicts } from '../../testing/inputs.ts';
import { ACCEPTED, DONE, eventsOf, serving, statuses, taskOf } from '../../testing/tasks.ts';

const ranked = (h: Harness) =>
  h.engine.queries.tasks({}).map(({ label, priority }) => `${label}: ${priority}`);

function keePass(...entries: [fields: Record<string, string>, more?: string][]): string {
  const body = entries.map(([fields, more]) => entryXml(fields, more)).join('');
  return `<KeePassFile><Root><Group><Name>Root</Name>${body}</Group></Root></KeePassFile>`;
}

function entryXml(fields: Record<string, string>, more = ''): string {
  const strings = Object.entries(fields).map(
    ([key, value]) => `<String><Key>${key}</Key><Value>${value}</Value></String>`,
  );
  return `<Entry>${strings.join('')}${more}</Entry>`;
}

test('within a priority, accounts that unlock others or money come first and say why', async () => {
  await using h = await serving({ passwords: [1, 2, 3].map(strong) });
  await h.audit(
    'vault',
    vault([
      { title: 'Forum', password: strong(1) },
      { title: 'Lookalike', password: strong(1), url: 'https://paypal.com.heron.net' },
      { title: 'Wallet', password: strong(2), url: 'android://a@com.paypal.android.p2pmobile/', totp: 'A' },
      { title: 'Blog', password: 'Accommodation1', url: 'http://blog.example' },
      { title: 'Inbox', password: 'Superintendent!', url: 'https://login.live.com' },
    ]),
  );
  const order = ['Wallet', 'Forum', 'Lookalike', 'Inbox', 'Blog'];
  expect(ranked(h)).toEqual(order.map((label, index) => `${label}: ${index < 3 ? 'urgent' : 'medium'}`));
  expect(h.engine.results.rows('latest').map(({ title }) => title)).toEqual(order);
  expect(taskOf(h, 'Wallet').why.join()).toContain('move money');
  expect(taskOf(h, 'Inbox').why.join()).toContain('reset other passwords');
  expect(taskOf(h, 'Lookalike').why.join()).not.toContain('comes first');
});

test('codes, and what KeePass has as expired or excluded, are checked and rank low, in a re-check too', async () => {
  await using h = await serving({ passwords: ['7302', '730215', '73021548', ...[1, 2, 3, 4].map(strong)] });
  const expiry = (expires: string, year: number) =>
    `<Times><ExpiryTime>${year}-01-01T00:00:00Z</ExpiryTime><Expires>${expires}</Expires></Times>`;
  const file = keePass(
    [{ Title: 'Bike', Password: '7302' }],
    [{ Title: 'Alarm code', UserName: 'jo', Password: '73021548' }],
    [{ Title: 'Expired', Password: strong(1) }, expiry('True', 2020)],
    [{ Title: 'Excluded', Password: strong(2) }, '<QualityCheck>False</QualityCheck>'],
    [{ Title: 'Server', UserName: 'root', Password: '730215' }],
    [{ Title: 'Shop', URL: 'shop.example', Password: '7302' }],
    [{ Title: 'Expires later', Password: strong(3) }, expiry('True', 2030)],
    [
      { Title: 'Once excluded', Password: strong(4) },
      `${expiry('False', 2020)}<History>${entryXml({}, '<QualityCheck>False</QualityCheck>')}</History>`,
    ],
  );
  const audit = await h.audit('vault', file, { keep: true });
  expect(new Set(Object.values(verdicts(audit)))).toEqual(new Set(['exposed']));
  const before = ranked(h);
  expect(before.filter((line) => !line.endsWith('urgent')).sort()).toEqual(
    ['Alarm code', 'Bike', 'Excluded', 'Expired'].map((label) => `${label}: low`),
  );
  expect(taskOf(h, 'Bike').actions).toEqual([expect.stringContaining('choose another')]);
  expect(taskOf(h, 'Expired').actions).toEqual([expect.stringContaining('delete the entry')]);
  await h.engine.recheck(audit.id, h.access);
  expect(ranked(h)).toEqual(before);

  await h.audit('vault', file.replace('<QualityCheck>False', '<QualityCheck>True'));
  expect(taskOf(h, 'Excluded')).toMatchObject({ priority: 'urgent', due: '2026-03-02' });
});

test('a remark is no password, but a password that resembles one is', async () => {
  await using h = await serving({});
  const remarks = ['Log in with GitHub', ' N/A', '(SSO)', 'uses Okta', 'Google login', 'Mit Apple anmelden'];
  const passwords = ['google', 'none', 'nopassword', 'sso2024', 'Sign in with Google1', 'with love'];
  const entries = [...remarks, ...remarks, ...passwords].map((password, row) => ({
    title: `#${row}`,
    password,
  }));
  const { items } = await h.audit('vault', vault(entries));
  expect(items.map(({ reason, findings }) => (reason === 'remark' ? findings : 'checked'))).toEqual(
    entries.map(({ password }) => (remarks.includes(password) ? [] : 'checked')),
  );
});

test('a password is not taken for an address once its punctuation is gone', async () => {
  await using h = await serving({});
  const password = '(Fern@tarn.quill).';
  const { items } = await h.audit('vault', vault([{ title: 'Shop', username: password, password }]));
  expect(items[1]).toMatchObject({ kind: 'email', reason: 'is-password' });
  expect(JSON.stringify(items)).not.toContain('tarn.quill');
});

test('a passkey is no password, and hides none', async () => {
  await using h = await serving({});
  const passkey = { UserName: 'jo', KPEX_PASSKEY_USER_HANDLE: 'Zm9v-YmFy_9' };
  const file = keePass([{ Title: 'Key', ...passkey }], [{ Title: 'More', ...passkey, Spare: strong(1) }]);
  expect(verdicts(await h.audit('vault', file))).toEqual({ Key: 'skipped', More: 'not-checked' });
});

test("a site's breach counts unless it is known to hold no passwords", async () => {
  const breaches = {
    scraped: { passwordType: 'None', exposedData: ['Emails', 'Names'] },
    listed: { passwordType: '', exposedData: ['Emails'] },
    hashed: { passwordType: 'MD5', exposedData: ['Emails'] },
    unclear: { passwordType: '', exposedData: [] },
  };
  const exposures = Object.entries(breaches).map(([id, facts]) => ({ id, title: `${id}.com`, ...facts }));
  const username = 'jo@firm.example';
  await using h = await serving({
    exposures,
    addresses: [{ address: username, exposureIds: Object.keys(breaches) }],
  });
  await h.audit(
    'vault',
    vault(exposures.map(({ id, title }) => ({ title: id, url: title, username, password: strong(id) }))),
  );
  expect(Object.keys(statuses(h)).sort()).toEqual(['hashed', 'unclear']);
});

const WITH_HISTORY = {
  KeePass: (Password: string, old: string[]) =>
    keePass([
      { Title: 'Shop', Password },
      `<History>${old.map((one) => entryXml({ Password: one })).join('')}</History>`,
    ]),
  Bitwarden: (password: string, old: string[]) =>
    vault(
      [],
      [
        {
          type: 1,
          name: 'Shop',
          login: { password },
          passwordHistory: old.map((one) => ({ password: one })),
        },
      ],
    ),
  '1Password': (value: string, history: string[]) =>
    JSON.stringify([
      {
        title: 'Shop',
        category: 'LOGIN',
        fields: [{ purpose: 'PASSWORD', value, password_details: { history } }],
      },
    ]),
};

test.for(Object.entries(WITH_HISTORY))(
  '%s: a near copy of an exposed password is no fix',
  async ([, file]) => {
    const [exposed, fresh] = [strong(1), strong(2)];
    await using h = await serving({ passwords: [exposed] });
    const audit = (password: string, ...old: string[]) =>
      h.audit('vault', file(password, old), { series: 'Ours' });
    const { id } = await audit(exposed);
    h.engine.queries.decideMany({ id, on: { items: [1] }, decision: DONE });
    const open = { status: 'open', priority: 'high', reasons: ['near-exposed'] };

    await audit(`${exposed}1`, exposed);
    expect(taskOf(h, 'Shop')).toMatchObject(open);
    // Clearing the history changes nothing about the password.
    await audit(`${exposed}1`);
    expect(taskOf(h, 'Shop')).toMatchObject(open);
    await audit(fresh, exposed, `${exposed}1`);
    await audit(`${fresh}1`, exposed, fresh);
    expect(taskOf(h, 'Shop').status).toBe('fixed');
  },
);

const ROWS = [0, 1, 2, 3].map((row) => [
  `user${row}`,
  `Box ${row}`,
  `Client ${row % 2}`,
  `https://box${row}.example`,
  `https://docs.example/${row}`,
  strong(row),
]);

test.for([
  ['Account,Q1,Q2,Q3,Q4', 'User Account,Q1,Q2,Q3,Q4'],
  ['Q0,Name,Q2,Q3,Q4', 'User Account,Name,Company,Q3,Q4'],
  ['Username,Q1,Q2,URL,Q4', 'Username,Description,Q2,URL,Q4'],
  ['Q0,Q1,Q2,URL,Q4', 'User Account,Description,Client,URL,Q4'],
  ['Username,Q1,Name,URL,Q4', 'Username,Device name,Client name,URL,Q4'],
  ['Username,Name,Q2,Q3,URL', 'Username,Name,Q2,Login URL,URL'],
])('tasks, marks and decisions outlast a change from %s to %s', async (headers) => {
  await using h = await serving({ passwords: [0, 1, 2, 3].map(strong) });
  const [before = '', after = ''] = headers.map((header) => [`${header},Password`, ...ROWS].join('\n'));
  const first = await h.audit('vault', before);
  h.engine.queries.decideMany({ id: first.id, on: { items: [2] }, decision: ACCEPTED });
  h.engine.queries.setMarks({ id: first.id, target: { row: 3 }, marks: { inScope: false } });
  const tasks = () =>
    h.engine.queries
      .tasks({ status: 'all' })
      .map(({ id, status, priority, history }) => [id, status, priority, history.length].join())
      .sort();
  const known = tasks();
  h.addDays(2);
  expect(await h.audit('vault', after)).toMatchObject({ series: first.series, extent: 'whole' });
  expect(tasks()).toEqual(known);
});

test('another login that takes over a password is not the same entry', async () => {
  await using h = await serving({ passwords: [strong(1)] });
  for (const row of ['Old,old.example', 'New,new.example'])
    await h.audit('vault', `Name,URL,Username,Password\n${row},jo,${strong(1)}`, { series: 'Ours' });
  expect([eventsOf(h, 'Old'), eventsOf(h, 'New')]).toEqual([['opened', 'gone'], ['opened']]);
});
