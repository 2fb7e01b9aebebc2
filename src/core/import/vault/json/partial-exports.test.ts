import { expect, test } from 'vitest';
import { harness } from '../../../testing/harness.ts';
import { open, passwordsOf, refusal } from '../testing/open.ts';

const login = (password, organizationId = 'org') => ({
  type: 1,
  name: 'Mail',
  organizationId,
  login: { password },
});

test.for([
  [{ encrypted: false, folders: [], items: [login('fern-41', null)] }, /shared.*My Items/],
  [{ encrypted: false, collections: [], items: [login('fern-41')] }, /My Items.*Admin Console/],
  ['collections,name,login_username,login_password\nOps,Mail,ann,fern-41\n', /My Items.*Admin Console/],
  [[login('fern-41')], /--archived/],
])('Bitwarden says what it leaves out: %j', async ([content, text]) => {
  expect((await open(content)).notices).toEqual([
    { code: 'export-incomplete', text: expect.stringMatching(text) },
  ]);
});

test('a password that "bw list items" may have hidden is not checked, and a blank one is skipped', async () => {
  await using h = await harness();
  const outcomes = async (document) => {
    const { id } = await h.audit('vault', JSON.stringify(document));
    return Array.from(h.engine.results.items(id, 'row'), ({ verdict, reason }) => `${verdict} ${reason}`);
  };
  expect(await outcomes([login(null), login(null, null), login(undefined)])).toEqual([
    'not-checked hidden-password',
    'skipped blank',
    'skipped blank',
  ]);
  expect(await outcomes({ encrypted: false, collections: [], items: [login(null)] })).toEqual([
    'skipped blank',
  ]);
});

test("pass-cli's items are read, and are not checked when they come without their secrets", async () => {
  const item = (content, more = {}) => ({
    share_id: 's',
    state: 'Active',
    content: { title: 'T', content, ...more },
  });
  const field = (name) => ({ extra_fields: [{ name, content: { Hidden: 'Moss-77' } }] });
  const vault = await open({
    items: [
      {
        ...item({ Login: { email: 'a@example.com', password: 'fern-41', urls: ['a.example'] } }),
        folder_id: 'b',
      },
      item({ CreditCard: { number: '4111111111111111', expiration_date: '2031-05' } }),
      item({ Custom: {} }, field('Admin password')),
      item({ Custom: {} }, field('Gate')),
      { ...item({ Note: null }), state: 'Trashed' },
    ],
    folders: [
      { folder_id: 'a', folder_name: 'Work', parent_id: null },
      { folder_id: 'b', folder_name: 'Ops', parent_id: 'a' },
    ],
  });
  expect(passwordsOf(vault)).toEqual(['fern-41', 'Moss-77']);
  expect(vault.entries).toMatchObject([
    { folder: 'Work/Ops', folderIds: { 'Work/Ops': 'b' }, usernames: ['a@example.com'], urls: ['a.example'] },
    { cards: [{ number: '4111111111111111', expiry: '2031-05' }] },
    { kind: 'login' },
    { problem: 'stray-secret' },
    { kind: 'note', state: 'trashed' },
  ]);
  expect(await open({ items: [{ share_id: 's', title: 'T', item_type: 'login' }] })).toMatchObject({
    entries: [{ title: 'T', problem: 'unreadable' }],
    notices: [{ serious: true }],
  });
});

test('a Password Safe database is named, with the export to make', async () => {
  expect(await refusal(Buffer.concat([Buffer.from('PWS3'), Buffer.alloc(300)]))).toMatchObject({
    code: 'password-safe',
    remedy: expect.stringContaining('plain text'),
  });
});
