import { expect, test } from 'vitest';
import { UserError } from '../../../../shared/errors.ts';
import { normaliseBaseUrl } from './base-url.ts';

test.each([
  ['https://api.example', 'https://api.example'],
  [' HTTPS://API.example:443/v1/ \n', 'https://api.example'],
  ['https://api.example//gateway/checks/V1//', 'https://api.example/gateway/checks'],
  ['https://api.example/v1/tenant', 'https://api.example/v1/tenant'],
  ['https://v1', 'https://v1'],
  ['http://localhost:8080/v1', 'http://localhost:8080'],
  ['http://127.1:81', 'http://127.0.0.1:81'],
  ['http://[::1]:81/', 'http://[::1]:81'],
])('%j is %s', (text, expected) => {
  expect(normaliseBaseUrl(text)).toBe(expected);
  expect(normaliseBaseUrl(expected)).toBe(expected);
});

test.each([
  '',
  'hidden.example',
  'https://',
  'https:///hidden',
  'ftp://hidden.example',
  'http://hidden.example',
  'http://127.0.0.1.hidden.example',
  'http://localhost.hidden.example',
  'http://localhost@hidden.example',
  'http://0.0.0.0',
  'https://key:hidden@api.example',
  'https://api.example?key=hidden',
  'https://api.example/#',
  'https://api.example/hid den',
  'https://api.example:99999',
])('%j is refused without being quoted', (text) => {
  expect(() => normaliseBaseUrl(text)).toThrow(UserError);
  expect(() => normaliseBaseUrl(text)).not.toThrow(/hidden/);
});
