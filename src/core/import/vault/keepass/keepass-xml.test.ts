import { expect, test } from 'vitest';
import { hexUuid, keePassXml, xmlEntry, xmlUuid } from '../testing/documents.ts';
import { open, passwordsOf } from '../testing/open.ts';
import { vaultEntry } from '../vault.ts';

const modified = (year: number) =>
  `<Times><LastModificationTime>${year}-01-01T00:00:00Z</LastModificationTime></Times>`;
const group = (name: string, body: string) => `<Group><Name>${name}</Name>${body}</Group>`;

test('takes the current version, and dates the password from its history', async () => {
  const history = [
    xmlEntry({ Password: 'fern4' }, modified(2018)),
    xmlEntry({ Password: 'old' }, modified(2019)),
    xmlEntry({ Password: 'fern4' }, modified(2020)),
  ];
  const fields = {
    Title: 'Mail',
    UserName: 'ann',
    Password: 'fern4',
    URL: 'https://a.example',
    otp: 'JB',
    PIN: '12',
  };
  const entry = xmlEntry(
    { ...fields, KP2A_URL_1: 'https://b.example' },
    `${xmlUuid(1)}${modified(2024)}<History>${history.join('')}</History>`,
  );
  const vault = await open(keePassXml(group('Work', group('Mail', entry)) + xmlEntry({ Notes: 'text' })));
  expect(vault.entries).toEqual([
    vaultEntry({
      id: hexUuid(1),
      title: 'Mail',
      folder: 'Work/Mail',
      urls: ['https://a.example', 'https://b.example'],
      usernames: ['ann'],
      passwords: [{ readings: ['fern4'] }],
      hasOneTimeCode: true,
      passwordChangedAt: '2020-01-01T00:00:00.000Z',
      oldPasswords: ['old'],
      editedAt: '2024-01-01T00:00:00.000Z',
    }),
    vaultEntry({ kind: 'note' }),
  ]);
});

test('the recycle bin goes by its identifier, not its name, and takes in its groups', async () => {
  const entry = xmlEntry({ Password: 'a' });
  const body =
    group('Recycle Bin', xmlUuid(1) + entry) + group('Papierkorb', xmlUuid(2) + entry + group('Old', entry));
  const states = async (bin: number) =>
    (await open(keePassXml(body, xmlUuid(bin).replaceAll('UUID', 'RecycleBinUUID')))).entries.map(
      (e) => e.state,
    );
  expect(await states(2)).toEqual(['active', 'trashed', 'trashed']);
  expect(await states(0)).toEqual(['active', 'active', 'active']);
});

const targets =
  xmlEntry({ Title: 'Mail', UserName: 'ann', Password: 'lupin2', Code: 'x1' }, xmlUuid(10)) +
  xmlEntry({ Title: 'Chained', Password: `{REF:P@I:${hexUuid(10)}}!` }, xmlUuid(11));

test.for([
  [`{REF:P@I:${hexUuid(10)}}`, 'lupin2'],
  [`{ref:p@i:${hexUuid(10).toLowerCase()}}`, 'lupin2'],
  [`<{REF:P@I:${hexUuid(11)}}-{REF:U@T:mail}>`, '<lupin2!-ann>'],
  ['{REF:P@O:x1}', 'lupin2'],
])('the reference %s resolves, wherever its target is', async ([reference, password]) => {
  const [entry] = (await open(keePassXml(xmlEntry({ Password: reference! }) + targets))).entries;
  expect(entry?.passwords).toEqual([{ readings: [password], isReference: true }]);
});

test.for([`{REF:P@I:${hexUuid(99)}}`, '{REF:P@T:Self}'])(
  'the reference %s is never hashed',
  async (Password) => {
    const { entries } = await open(keePassXml(xmlEntry({ Title: 'Self', Password })));
    expect(entries).toMatchObject([{ passwords: [], problem: 'unresolved-reference' }]);
  },
);

test('references that multiply stop at the limit on a field', async () => {
  const levels = Array.from({ length: 40 }, (_, level) =>
    xmlEntry({ Title: `${level}`, Password: level === 0 ? 'a' : `{REF:P@T:${level - 1}}`.repeat(4) }),
  );
  expect((await open(keePassXml(levels.join('')))).entries.at(-1)?.problem).toBe('unresolved-reference');
});

test("a placeholder for the entry's own field is read both ways, and other braces are text", async () => {
  const entries = ['{USERNAME}1', '{PASSWORD}', '{S:none}{REF:}'].map((Password) =>
    xmlEntry({ UserName: 'ann', Password }),
  );
  expect(passwordsOf(await open(keePassXml(entries.join(''))))).toEqual([
    'ann1',
    '{USERNAME}1',
    '{PASSWORD}',
    '{S:none}{REF:}',
  ]);
});

test('no reference brings a secret into a label', async () => {
  const labels = {
    Title: 'A{REF:P@T:Mail}{REF:T@P:unknown}{S:Code}',
    UserName: '{REF:U@P:lupin2}',
    Code: 'x2',
  };
  const [entry] = (await open(keePassXml(xmlEntry(labels) + targets))).entries;
  expect(entry).toMatchObject({ title: 'A', usernames: ['ann'] });
});

test.for([
  ['<Value>a<![CDATA[<&>]]><!-- c -->&#x1F511;&amp;amp; </Value>', ['a<&>🔑&amp; '], undefined],
  ['<Value>fish & chips</Value>', [], 'unreadable'],
  ['<Value>caf&eacute;</Value>', [], 'unreadable'],
  ['<Value Protected="True">c2VjcmV0</Value>', [], 'unreadable'],
  ['<Value Protected="True">not base64!</Value>', ['not base64!'], undefined],
  ['<Value/>', [], undefined],
] as const)('%s', async ([value, passwords, problem]) => {
  const vault = await open(
    keePassXml(
      `<Entry><String><Key>Password</Key>${value}</String></Entry>${xmlEntry({ Password: 'plum8' })}`,
    ),
  );
  expect(passwordsOf(vault)).toEqual([...passwords, 'plum8']);
  expect(vault.entries[0]?.problem).toBe(problem);
});

test("KeePass 1's list of entries is read", async () => {
  const vault = await open(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
    <pwlist>
      <pwentry>
        <group tree="Work\\Online">Mail</group><title>A</title><username>ann</username>
        <url>https://a.example</url><password> fish &amp; 4</password><uuid>0a</uuid>
      </pwentry>
      <pwentry><title>{REF:T@P:secret}</title><password>{REF:P@I:0A}</password></pwentry>
      <pwentry><password>fish & 4</password></pwentry>
      <pwentry><password/></pwentry>
    </pwlist>`);
  expect(vault.formatId).toBe('keepass1-xml');
  expect(vault.entries).toEqual([
    vaultEntry({
      id: '0a',
      title: 'A',
      folder: 'Work/Online/Mail',
      urls: ['https://a.example'],
      usernames: ['ann'],
      passwords: [{ readings: [' fish & 4'] }],
    }),
    vaultEntry({ problem: 'unresolved-reference' }),
    vaultEntry({ problem: 'unreadable' }),
    vaultEntry({}),
  ]);
});

const version = (Password: string, year: number) => xmlEntry({ Password }, modified(year));

test.for<[string, number, string[], string | undefined]>([
  ['no history', 2015, [], undefined],
  ['a history that was trimmed', 2015, [version('fern4', 2020)], undefined],
  ['no edit since it was made', 2024, [], '2024'],
  ['a history back to its creation', 2015, [version('fern4', 2015), version('fern4', 2020)], '2015'],
  ['another password in its history', 2015, [version('old', 2020)], '2024'],
])("the password's date, for an entry with %s", async ([, created, history, year]) => {
  const times = modified(2024).replace(
    '<Times>',
    `$&<CreationTime>${created}-01-01T00:00:00Z</CreationTime>`,
  );
  const entry = xmlEntry({ Password: 'fern4' }, `${times}<History>${history.join('')}</History>`);
  expect((await open(keePassXml(entry))).entries[0]?.passwordChangedAt?.slice(0, 4)).toBe(year);
});
