import { expect, test } from 'vitest';
import { fingerprinter } from './fingerprint.ts';

test('a fingerprint is the start of the HMAC, as in the second case of RFC 4231', () => {
  const fingerprint = fingerprinter(Buffer.from('Jefe'));
  expect(fingerprint('what do ya want for nothing?')).toBe('5bdcc146bf60754e6a042426089575c7');
});
