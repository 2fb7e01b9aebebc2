import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprinter } from './fingerprint.ts';

test('a fingerprint is the start of the HMAC, whatever came before it', () => {
  const key = fc.uint8Array({ minLength: 32, maxLength: 32 });
  const texts = fc.array(fc.oneof(fc.string({ unit: 'binary', maxLength: 200 }), fc.constant('lone \ud800')));
  fc.assert(
    fc.property(key, texts, (bytes, all) => {
      const expected = all.map((text) => createHmac('sha256', bytes).update(text).digest('hex').slice(0, 32));
      expect(all.map(fingerprinter(bytes))).toEqual(expected);
    }),
    { seed: 1 },
  );
});
