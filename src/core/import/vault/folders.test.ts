import { expect, test } from 'vitest';
import { open } from './testing/open.ts';

const uuid = (byte) => Buffer.alloc(16, byte).toString('base64');
const group = (byte, name, inner) => `<Group><UUID>${uuid(byte)}</UUID><Name>${name}</Name>${inner}</Group>`;
const KEEPASS_ENTRY = '<Entry><String><Key>Password</Key><Value>fern-41</Value></String></Entry>';
const bitwarden = (folders, collections = []) => ({
  encrypted: false,
  folders,
  collections,
  items: [1, 2].map(() => ({ type: 1, folderId: 'b', login: { password: 'fern-41' } })),
});
const NESTED = { Work: 'a', 'Work/Ops': 'b' };

test.each([
  ['Bitwarden', bitwarden([{ id: 'b', name: 'Work/Ops' }], [{ id: 'a', name: 'Work' }]), NESTED],
  [
    'KeePass',
    `<KeePassFile><Root>${group(1, 'Top', group(2, 'Work', group(3, 'Ops', KEEPASS_ENTRY)))}</Root></KeePassFile>`,
    { Work: '02'.repeat(16), 'Work/Ops': '03'.repeat(16) },
  ],
  [
    '1PUX',
    { accounts: [{ vaults: [{ attrs: { uuid: 'b', name: 'Work/Ops' }, items: [{}] }] }] },
    { 'Work/Ops': 'b' },
  ],
  ['op', [{ id: 'i', category: 'LOGIN', vault: { id: 'b', name: 'Work/Ops' } }], { 'Work/Ops': 'b' }],
  [
    '1PIF',
    [
      { typeName: 'webforms.WebForm', folderUuid: 'b' },
      { typeName: 'system.folder.Regular', uuid: 'a', title: 'Work' },
      { typeName: 'system.folder.Regular', uuid: 'b', title: 'Ops', folderUuid: 'a' },
    ],
    NESTED,
  ],
  [
    'Proton Pass',
    {
      vaults: {
        a: {
          name: 'Work',
          folders: [{ folderId: 'b', parentFolderId: null, name: 'Ops' }],
          items: [{ folderId: 'b' }],
        },
      },
    },
    NESTED,
  ],
  [
    'Enpass',
    {
      folders: [
        { uuid: 'a', title: 'Work' },
        { uuid: 'b', title: 'Ops', parent_uuid: 'a' },
      ],
      items: [{ template_type: 'login.default', folders: ['b'] }],
    },
    NESTED,
  ],
  [
    'Keeper',
    {
      shared_folders: [{ uid: 'a', path: 'Work' }],
      records: [{ folders: [{ shared_folder: 'Work', folder: 'Ops' }] }],
    },
    { Work: 'a' },
  ],
  [
    'CXF',
    {
      collections: [
        { id: 'a', title: 'Work', subCollections: [{ id: 'b', title: 'Ops', items: [{ item: 'i' }] }] },
      ],
      items: [{ id: 'i', credentials: [] }],
    },
    NESTED,
  ],
])('%s gives the IDs of its folders', async (_, document, ids) => {
  const { entries } = await open(document);
  expect(entries[0].folder).toBe('Work/Ops');
  expect(entries[0].folderIds).toEqual(ids);
  expect(entries.at(-1).folderIds).toBe(entries[0].folderIds);
});

test('a path that two folders share has no ID, and no name is special', async () => {
  const folders = ['Work', '__proto__', 'Work', 'Work'].map((name, index) => ({ name, id: 'abca'[index] }));
  const [{ folderIds }] = (await open(bitwarden(folders))).entries;
  expect(Object.entries(folderIds)).toEqual([['__proto__', 'b']]);
  expect(folderIds['constructor']).toBeUndefined();
});
