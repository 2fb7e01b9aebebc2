import fc from 'fast-check';
import { encrypt, makeSession } from 'twofish-ts';
import { expect, test } from 'vitest';
import { decipher } from './decipher.ts';

const [key, iv] = [Buffer.alloc(32, 5), Buffer.alloc(16, 9)];

function twofishCbc(plain: Uint8Array): Buffer {
  const padding = 16 - (plain.length % 16);
  const bytes = Buffer.concat([iv, plain, Buffer.alloc(padding, padding)]);
  for (let at = 16; at < bytes.length; at += 16) {
    const mixed = bytes.subarray(at, at + 16).map((byte, index) => byte ^ bytes[at - 16 + index]!);
    encrypt(mixed, 0, bytes, at, makeSession(key));
  }
  return bytes.subarray(16);
}

test('Twofish decrypts data of any length, wherever the chunks are cut', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 80, size: 'max' }), fc.nat(96), (plain, cut) => {
      const sealed = twofishCbc(plain);
      const next = decipher({ cipher: 'twofish', iv }, key);
      const parts = [next(sealed.subarray(0, cut)), next(sealed.subarray(cut)), next()];
      expect(Buffer.concat(parts)).toEqual(Buffer.from(plain));
    }),
    { seed: 20_261 },
  );
});

test('Twofish data that ends inside a block is damaged', () => {
  const next = decipher({ cipher: 'twofish', iv }, key);
  next(twofishCbc(Buffer.alloc(40)).subarray(0, -1));
  expect(() => next()).toThrow('damaged');
});
