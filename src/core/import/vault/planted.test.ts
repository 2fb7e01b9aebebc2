import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planWithoutSaving } from '../../kinds/parsed-input.ts';
import { parseVault } from '../../kinds/vault/parse.ts';
import { sourceFromBytes } from '../source-file.ts';
import { csv, workbook } from '../table/testing/files.ts';
import { LASTPASS, TABLE_EXPORTS } from './tables/testing/exports.ts';
import { JSON_LOGINS, keePassXml, pif, pux, xmlEntry } from './testing/documents.ts';
import { addLogin, writeKdbx } from './testing/kdbx.ts';
import { bytesOf } from './testing/open.ts';

type Plant = (password: string, label: string) => unknown;

const table = (header: string, ...rows: string[][]) => csv([header.split(','), ...rows]);
const escaped = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const proton = (data: object) => ({ vaults: { v: { items: [{ data: { type: 'custom', ...data } }] } } });
const protonField = (content: string, fieldName: string) => ({
  fieldName,
  type: 'hidden',
  data: { content },
});

/** Every place where a format can hold a current password. The entry has no other. */
const PLACES: Record<string, Plant> = {
  ...Object.fromEntries(
    Object.entries(JSON_LOGINS).map(([id, write]) => [id, (text: string) => write(text)]),
  ),
  ...Object.fromEntries(
    TABLE_EXPORTS.flatMap(({ id, rows }, index): [string, Plant][] => [
      [`${id} ${index}`, (text) => csv(rows(text, 'last1'))],
      [`${id} ${index}, escaped for HTML`, (text) => csv(rows(escaped(text), 'last1'))],
    ]),
  ),
  'a workbook': (text, label) =>
    workbook([
      [
        ['Title', label],
        ['A', text],
      ],
    ]),
  'a further column': (text, label) =>
    table(`name,url,username,password,${label}`, ['A', '', 'ann', '', text]),
  'a later block': (text, label) =>
    table('Name,User,Password', ['Name', 'User', 'Host', label], ['A', 'b', 'c', text]),
  'a row shifted left': (text) => table('name,url,username,password,note', ['A', 'a.example', text, '', '']),
  'a row shifted right': (text) =>
    table('name,url,username,password,note', ['A', 'a.example', 'ann', '', text]),
  'a Bitwarden field': (value, name) => [{ type: 2, secureNote: {}, fields: [{ name, value, type: 0 }] }],
  'a Bitwarden note': (text, label) => [{ type: 2, secureNote: {}, notes: `Host: a\n${label}: ${text}` }],
  'a Bitwarden CSV field': (text, label) =>
    table('type,name,fields,login_uri,login_username,login_password', [
      'note',
      'A',
      `a: b\n${label}: ${text}`,
      '',
      '',
      '',
    ]),
  'a 1PUX field': (concealed, title) =>
    pux({
      categoryUuid: '003',
      details: { sections: [{ fields: [{ id: 'q', title, value: { concealed } }] }] },
    }),
  'a 1PIF field': (v, t) =>
    pif({
      typeName: 'wallet.computer.Router',
      secureContents: { sections: [{ fields: [{ k: 'concealed', n: 'q', t, v }] }] },
    }),
  "1Password's command line": (value) => ({
    id: 'a',
    category: 'LOGIN',
    fields: [{ purpose: 'PASSWORD', value }],
  }),
  "a field from 1Password's command line": (value, label) => ({
    id: 'a',
    category: 'SERVER',
    fields: [{ id: 'q', type: 'CONCEALED', label, value }],
  }),
  'a Proton Pass field': (text, label) => proton({ extraFields: [protonField(text, label)] }),
  'a Proton Pass section': (text, label) =>
    proton({ content: { sections: [{ sectionFields: [protonField(text, label)] }] } }),
  'a Proton Pass CSV item': (text, label) =>
    table('type,name,password,note,createTime,modifyTime', [
      'custom',
      'A',
      '',
      JSON.stringify({ sections: [{ sectionFields: [protonField(text, label)] }] }),
      '1',
      '1',
    ]),
  'a Keeper field': (text, label) => ({
    shared_folders: [],
    records: [{ custom_fields: { [`$text:${label}:1`]: text } }],
  }),
  'a Keeper CSV pair': (text, label) =>
    csv([['', 'A', 'ann', '', '', '', '', 'TFC:Keeper', 'x', label, text]]),
  'an Enpass field': (value, label) => ({
    items: [{ template_type: 'a', fields: [{ type: 'text', label, value }] }],
  }),
  'a CXF field': (value, label) => ({
    items: [{ credentials: [{ type: 'custom-fields', fields: [{ fieldType: 'string', label, value }] }] }],
  }),
  'a Dashlane note': (text, label) => ({
    AUTHENTIFIANT: [],
    SECURENOTE: [{ title: 'A', content: `${label}: ${text}` }],
  }),
  'a LastPass typed note': (text, label) =>
    table(LASTPASS, ['http://sn', '', '', '', `NoteType:Custom_1\n${label}:${text}\nNotes:`, 'A', '', '0']),
  'a NordPass field': (value, label) =>
    table('name,password,cardholdername,cardnumber,type,custom_fields', [
      'A',
      '',
      '',
      '',
      'note',
      JSON.stringify([{ type: 'hidden', label, value }]),
    ]),
  'a RoboForm field': (text, label) =>
    table('Name,Url,MatchUrl,Login,Pwd,Note,Folder,RfFieldsV2', [
      'A',
      '',
      '',
      '',
      '',
      '',
      '',
      `${label},,,pwd,${text}`,
    ]),
  'a Zoho field': (text, label) =>
    table('Password Name,SecretData,CustomData', ['A', `SecretType:Unix\n${label}:${text}`, '']),
  'an mSecure field': (text, label) =>
    csv([['A|1', 'Login', '', '', 'Username|7|ann', `${label}|0|${text}`]]),
  'KeePass XML': (Password) => keePassXml(xmlEntry({ Password })),
  'a KeePass field': (text, label) => keePassXml(xmlEntry({ [`Second ${label}`]: text })),
  'KeePass 1 XML': (text) => `<pwlist><pwentry><password>${escaped(text)}</password></pwentry></pwlist>`,
  KDBX: (text) => writeKdbx({ version: 4 }, (database) => addLogin(database, 'A', text)),
};

const anyPassword = fc.stringMatching(/^[A-Z][a-z]{2,6}[!-~]{1,6}\d[a-z!#%]{0,3}$/);
const anyLabel = fc.constantFrom('Password', 'PASSWORD', 'Admin password', 'Kennwort', 'Passphrase', 'pwd');

test.for(Object.entries(PLACES))(
  'a password planted in %s is looked up, or its row is not checked',
  async ([, plant]) => {
    const property = fc.asyncProperty(anyPassword, anyLabel, async (password, label) => {
      const file = sourceFromBytes('export', bytesOf(await plant(password, label)));
      const parsed = await parseVault(file, { password: 'open sesame' }, new Date(0));
      const [batch] = await Array.fromAsync(parsed.batches(planWithoutSaving([])));
      const accounted = batch?.items.some((item) =>
        item.lookup ? item.unscored?.readings.includes(password) : item.verdict === 'not-checked',
      );
      expect(accounted).toBe(true);
      expect(JSON.stringify([batch?.entries, parsed.notices()])).not.toContain(password);
    });
    await fc.assert(property, { seed: 13, numRuns: 20 });
  },
);
