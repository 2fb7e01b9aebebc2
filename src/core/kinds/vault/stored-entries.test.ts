import { expect, test } from 'vitest';
import { vaultEntry, type VaultEntry } from '../../import/vault/vault.ts';
import { entryRedactor } from './stored-entries.ts';
import { redactionFor } from './redaction.ts';

const login = (password: string, fields: Partial<VaultEntry> = {}) =>
  vaultEntry({ passwords: [{ readings: [password] }], ...fields });
const stored = (...entries: VaultEntry[]) => entryRedactor(redactionFor(entries))(entries[0]!, 0);

test.for([
  ['Heron-Quay-71', 'Old bank (pw Heron-Quay-71)'],
  ['Heron-Quay-71', 'xheron-quay-71x'],
  ['Heron-Quay-71', `${'long '.repeat(58)}Heron-Quay-71`],
  ['k7#Vq2z', 'k7#Vq2z'],
  ['dolphin', 'dolphin'],
  ['qzkxwvbn', 'Was qzkxwvbn'],
  ['sunshine', 'Old bank (pw sunshine)'],
  ['k7#V', 'Door, password: k7#V'],
  ['grün-Tor-5', 'Alt gru\u0308n-Tor-5'],
])("another entry's password %s is withheld from %s", ([password, text]) => {
  const entry = login('Own-9x-Pass', {
    title: text,
    usernames: [text!],
    folder: text,
    otherFolders: [text!],
  });
  expect(stored(entry, login(password!))).toMatchObject({ title: '', username: '', folders: [''] });
});

test.for([
  ['admin', 'admin'],
  ['root', 'root'],
  ['password', 'Password manager'],
  ['manager', 'Password manager'],
  ['2024', 'Tax 2024'],
  ['fennwick', 'ann@fennwick.example'],
])("another entry's password %s leaves the plain words %s", ([password, text]) => {
  const entry = login('Own-9x-Pass', { title: text, usernames: [text!], urls: ['fennwick.example'] });
  expect(stored(entry, login(password!))).toMatchObject({ title: text, username: text });
});

test.for(['P@ss.word#1', 'Heron.Quay/71', 'Grün.Tor?5', 'heron.quay'])(
  'no part of the password %s is kept when it is typed as the site',
  (password) => {
    for (const url of [password, `http://${password}`]) {
      for (const title of ['', url, URL.parse(url)?.host ?? '']) {
        expect(stored(login(password, { title, urls: [url] }))).toMatchObject({ title: '', site: '' });
      }
    }
  },
);

test.for(['https://ann:Heron-71@a.example', 'https://a.example/?key=Heron-71'])(
  '%s keeps its site',
  (url) => {
    expect(stored(login('Heron-71', { urls: [url] })).site).toBe('https://a.example');
  },
);

test('an entry with no password keeps only a username that is an address', () => {
  const usernames = ['ann', 'ann@a.example'].map(
    (name) => stored(vaultEntry({ usernames: [name] })).username,
  );
  expect(usernames).toEqual(['', 'ann@a.example']);
});

test('an entry has the key that stored marks and decisions know it by', () => {
  const entry = login('Heron-71', { title: 'Shop', usernames: ['ann'], urls: ['https://a.example/in'] });
  expect(stored(entry).key).toBe('I7LMwCAP9lXifObp3WI7TJ');
});
