import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ColumnMapping } from '../../../../shared/columns.ts';
import { csv, workbook } from '../../table/testing/files.ts';
import { outcome, refusal } from '../testing/open.ts';
import { CHROME } from './testing/exports.ts';
import { read } from './testing/read.ts';

const ROWS = ['Shop,ann,fig1,https://a.example', 'Bank,bob,fig2,https://b.example'];
const FIRST = { title: 'Shop', usernames: ['ann'], urls: ['https://a.example'] };

describe('columns are found', () => {
  test.for([
    'Titre,Nom d’utilisateur,Mot de passe,Site web',
    'Título,Usuario,Contraseña,Sitio',
    'Название,Логин,Пароль,Сайт',
    '名前,ユーザー名,パスワード,URL',
    'Name *,User ID:,Password (required),Address',
    'Server name,Admin user,Admin password,Console',
    'displayName,userName,user_pwd,loginUrl',
  ])('under %s', async (header) => {
    const { found, entries } = await read([header, ...ROWS]);
    expect(found).toEqual(['fig1', 'fig2']);
    expect(entries[0]).toMatchObject(FIRST);
  });

  test("for a client, an account and the login's own address", async () => {
    const { entries } = await read([
      'URL,Company name,Category,Device name,User Account,Password,Login URL',
      'https://docs.example/7,Heron Ltd,Network,Switch,ops,fig1,https://switch.example',
    ]);
    expect(entries[0]).toMatchObject({
      title: 'Switch',
      folder: 'Heron Ltd',
      otherFolders: ['Network'],
      usernames: ['ops'],
      urls: ['https://switch.example'],
    });
    expect((await read(['Company name,Password', 'Shop,fig1'])).entries[0]).toMatchObject({
      title: 'Shop',
      folder: '',
    });
  });

  test('for a title in a description, unless that reads as a note', async () => {
    const names = ['Front desk printer', 'Console of db01 (London)', 'SQL-02 (prod)'];
    const notes = [
      'was Fern-42x',
      'the password is fern',
      'PIN 482',
      'Recovery: fern',
      'door 4821',
      'long '.repeat(20),
    ];
    const { entries } = await read([
      'Description,Password',
      ...[...names, ...notes].map((text) => `${text},fig1`),
    ]);
    expect(entries.map(({ title }) => title)).toEqual([...names, ...notes.map(() => '')]);
  });

  test('by one known name, when the values show that the row is a header', async () => {
    expect((await read(['Kunde,Zugang,Passwort,Wo', ...ROWS])).found).toEqual(['fig1', 'fig2']);
  });

  test('for every current password, and no other', async () => {
    const { found, codes } = await read([
      'Title,Old password,Password,Password hint,Root password,Remember password,Password of the router',
      'A,old1,fig1,a fruit,fig2,yes,fig3',
    ]);
    expect(found).toEqual(['fig1 and fig2']);
    expect(codes).toEqual(['column-not-read']);
  });

  test('for a password column that was added to an export', async () => {
    const lines = ['url,username,password,extra,name,grouping,Admin password', 'http://,ann,fig1,,A,,fig2'];
    expect(await read(lines)).toMatchObject({ formatId: 'lastpass-csv', found: ['fig1 and fig2'] });
  });

  test('in a Keeper file whose first entry is made of header words', async () => {
    const lines = ['Passwords,Server,root,fig1,,,', ',B,bob,fig2,https://b.example,,'];
    expect((await read(lines)).found).toEqual(['fig1', 'fig2']);
  });

  test('in every sheet, and a table that cannot be read is not passed over', async () => {
    const sheets = [
      [['Our logins']],
      [
        ['Title', 'Password'],
        ['A', 'fig1'],
      ],
      [
        ['Kennwort', 'Name'],
        ['fig2', 'B'],
      ],
      [
        ['Foo', 'Bar'],
        ['C', 'fig3'],
      ],
    ];
    expect((await read(await workbook(sheets))).found).toEqual(['fig1', 'fig2', 'unreadable']);
  });
});

test.for<[string, string[], string]>([
  ['no header', ROWS, 'columns-unclear'],
  ['unknown names', ['Foo,Bar,Baz,Qux', ...ROWS], 'columns-unclear'],
  ['a first password of "password"', ['Router,admin,password', 'NAS,root,fig1'], 'columns-unclear'],
  ['two header words in a first entry', ['Email,ann,password', 'Shop,ann,fig1'], 'columns-unclear'],
  [
    'logins and passwords in one column',
    ['Site,Login / Password', 'a.example,ann / fig1'],
    'columns-unclear',
  ],
  ["five columns that resemble Keeper's", ['Shop,ann,fig1,work,https://a.example'], 'columns-unclear'],
  ['cards', ['id,pan', '1,4111111111111111'], 'card-list'],
  ['addresses', ['ann@a.example', 'bob@b.example'], 'address-list'],
  ['prose', ['Dear Ann, here is what we', 'spoke of last week.'], 'not-a-table'],
  ['a header alone', [CHROME], 'no-entries'],
])('a file with %s is not guessed at', async ([, lines, code]) => {
  expect((await refusal(lines.join('\n'))).code).toBe(code);
});

describe("the user's choice", () => {
  test.for<[string[], ColumnMapping]>([
    [ROWS, { roles: { title: 1, username: '2', password: 3 } }],
    [['Foo,Bar,Baz,Qux', ...ROWS], { roles: { title: 'foo', username: 'BAR', password: 'Baz' } }],
    [['Foo,Bar,Baz,Qux', ...ROWS], { roles: { title: 1, username: 2, password: 3 }, hasHeader: true }],
    [['Title,Password,User,URL', ...ROWS], { roles: { username: 2, password: 3 } }],
  ])('is followed: %j %j', async ([lines, mapping]) => {
    const { found, entries } = await read(lines, mapping);
    expect(found).toEqual(['fig1', 'fig2']);
    expect(entries[0]).toMatchObject(FIRST);
  });

  test('can say that the first row is data', async () => {
    const { found } = await read(['password', 'fig1'], { roles: { password: 1 }, hasHeader: false });
    expect(found).toEqual(['password', 'fig1']);
  });

  test('is told when a doubtful first row was taken as the header', async () => {
    const { codes } = await read(['Mail,user,fig1', 'Shop,ann,fig2'], { roles: { password: 3 } });
    expect(codes).toEqual(['columns-guessed']);
  });

  test("can leave out a known product's column", async () => {
    const { formatId, entries } = await read([CHROME, 'A,,ann,fig1,'], { roles: { username: null } });
    expect([formatId, entries[0]?.usernames]).toEqual(['chrome-csv', []]);
  });

  test.for(['fig9', 9, 0])('of a column %j is refused without quoting it', async (password) => {
    const error = await refusal(ROWS.join('\n'), { columns: { roles: { password } } });
    expect(error.code).toBe('unknown-column');
    expect(error.message + error.remedy).not.toContain('fig');
  });
});

describe('the picker', () => {
  test('shows known names, and the shape of the values', async () => {
    const { columns } = await refusal(['Name,User,Hunter2,URL', ...ROWS].join('\n'));
    expect(columns).toEqual({
      hasHeader: true,
      roles: { title: 1, username: 2, site: 4 },
      columns: [
        { position: 1, header: 'Name', shape: '4 characters, letters' },
        { position: 2, header: 'User', shape: '3 characters, letters' },
        { position: 3, shape: '4 characters, mixed' },
        { position: 4, header: 'URL', shape: 'web addresses' },
      ],
    });
  });

  test.for([
    ['Name,User,Zugang (intern),URL', ['Name', 'User', 'Zugang (intern)', 'URL']],
    ['Email,user,sunshine,at home', ['Email', 'user', undefined, undefined]],
  ] as const)(
    'shows names that it does not know only when %s is surely a header',
    async ([header, shown]) => {
      const { columns } = await refusal([header, ...ROWS].join('\n'));
      expect(columns?.columns.map((column) => column.header)).toEqual(shown);
    },
  );

  test.for(['Router,admin,Password', 'Company,ann,Password'])(
    'shows nothing of the entry %s',
    async (row) => {
      const { columns } = await refusal(`${row}\nNAS,root,fig1\n`);
      expect(columns?.columns.filter((column) => column.header)).toEqual([]);
      expect(columns?.hasHeader).toBe(false);
    },
  );

  test("never shows a cell's text, and nor does an error or a notice", async () => {
    const secret = fc.string().map((text) => `${text}zqzq7`);
    const cell = fc.oneof(secret, fc.constantFrom('', 'Title', 'Password', 'user', 'https://zqzq.example'));
    const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(rows, fc.option(fc.boolean(), { nil: undefined }), async (table, hasHeader) => {
        const result = await outcome(csv(table), { columns: { hasHeader } });
        const words = 'notices' in result ? result.notices : [result.message, result.remedy];
        expect(JSON.stringify([result.columns, words])).not.toContain('zqzq');
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
