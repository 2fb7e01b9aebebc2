import { expect, test } from 'vitest';
import { areOneLogin, type LoginNames } from './reuse.ts';

const at = (urls: string, more: Partial<LoginNames> = {}): LoginNames => ({
  title: 'Login',
  urls: urls.split(' ').filter(Boolean),
  usernames: ['jo@firm.example'],
  folder: '',
  ...more,
});

test.for([
  ['https://www.heron.co.uk/a', 'accounts.heron.co.uk'],
  ['http://www2.heron.com', 'https://heron.com:443'],
  ['android://c2ln@uk.co.heron.app/', 'https://m.heron.co.uk'],
  ['androidapp://com.google.android.youtube', 'https://mail.google.com'],
  ['https://appleid.apple.com', 'https://www.icloud.com'],
  ['https://heron.com https://egret.com', 'https://egret.com'],
  ['https://heron.slack.com/a', 'https://heron.slack.com/b'],
  ['https://10.0.0.1', '10.0.0.1'],
  ['', ''],
])('%s and %s are one login', ([first = '', second = '']) => {
  expect(areOneLogin([at(first), at(second, { usernames: [' Jo@Firm.example'] })])).toBe(true);
});

test.for([
  ['https://heron.com', 'https://heron.net'],
  ['https://heron.co.uk', 'https://egret.co.uk'],
  ['android://a@au.com.heron/', 'android://a@au.com.egret/'],
  ['android://a@heron.mobile.one1/', 'android://a@heron.mobile.two2/'],
  ['https://heron.netlify.app', 'https://egret.netlify.app'],
  ['https://heron.okta.com', 'https://egret.okta.com'],
  ['https://amazon.com', 'https://amazon.xyz'],
  ['https://amazon.com', 'https://console.aws.amazon.com'],
  ['https://google.com', 'https://google.com.heron.net'],
  ['https://heron.com:8443', 'https://heron.com:9443'],
  ['https://nas.heron.local', 'https://wiki.heron.local'],
  ['https://nas.heron.office1', 'https://wiki.heron.office1'],
  ['https://git.corp.heron.com', 'https://wiki.corp.heron.com'],
  ['https://db01.heron.com', 'https://db02.heron.com'],
  ['ssh://alpha.heron.com', 'ssh://beta.heron.com'],
  ['https://203.0.113.7', 'https://198.51.113.7'],
  ['alpha', 'beta'],
  ['https://heron.com', ''],
])('%s and %s are two', ([first = '', second = '']) => {
  expect(areOneLogin([at(first), at(second)])).toBe(false);
});

test('the username has to be known, and the same', () => {
  for (const names of [
    ['jo', 'al'],
    ['jo', ''],
    ['', ''],
    ['n/a', 'n/a'],
  ])
    expect(areOneLogin(names.map((name) => at('https://heron.com', { usernames: [name] })))).toBe(false);
});

test("each machine's administrator is another account", () => {
  const root = (url: string) => at(url, { usernames: ['root'] });
  expect(areOneLogin([root('alpha.heron.com'), root('beta.heron.com')])).toBe(false);
  expect(areOneLogin([root('alpha.heron.com'), root('https://alpha.heron.com/panel')])).toBe(true);
});

test('a title or a private host holds within one folder, and a public site in all', () => {
  const across = (url: string) => areOneLogin([at(url, { folder: 'Heron' }), at(url, { folder: 'Egret' })]);
  expect(['', 'http://192.168.0.1', 'http://[fd00::1]', 'https://nas', 'nas.lan'].filter(across)).toEqual([]);
  expect(across('https://heron.com')).toBe(true);
  expect(areOneLogin([at('', { title: '' }), at('', { title: '' })])).toBe(false);
});

test('an entry with two addresses joins those that have one each, in any order', () => {
  const [first, second, both] = [at('heron.com'), at('egret.com'), at('heron.com egret.com')];
  expect(areOneLogin([first, second, both])).toBe(true);
  expect(areOneLogin([both, first, second, at('stork.com')])).toBe(false);
});
