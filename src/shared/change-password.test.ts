import { expect, test } from 'vitest';
import { changePasswordUrl } from './change-password.ts';

test.each([
  ['https://bank.example', 'https://bank.example'],
  ['bank.example:8443', 'https://bank.example:8443'],
  ['https://bänk.example/login?next=1', 'https://xn--bnk-qla.example'],
])('%s is opened at its own origin', (site, origin) => {
  expect(changePasswordUrl(site)?.href).toBe(`${origin}/.well-known/change-password`);
});

test.each([
  '',
  'http://bank.example',
  'android://com.example.bank',
  'ssh://bank.example',
  'mailto:a@bank.example',
])('"%s" is not opened', (site) => expect(changePasswordUrl(site)).toBeNull());
