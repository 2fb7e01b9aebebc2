import { expect, test } from 'vitest';
import { deriveKeys, keyFingerprint, signingKey } from './keys.ts';

const dataKey = { hex: '5a'.repeat(32), lasting: true };
const keys = deriveKeys(dataKey);

test('what derives from a data key never changes, since stored audits and pinned packs depend on it', () => {
  expect([
    keys.id,
    keys.fingerprint('password', 'example').toString('hex'),
    keyFingerprint(signingKey(dataKey)),
  ]).toMatchInlineSnapshot(`
    [
      "6b5a5f836d40ba1d",
      "31f80c5e09b6bd678c81e0619e309e33",
      "e12ad94f886111306c416978c79f19bc36669523d10c590ff1347b144aecbfc6",
    ]
  `);
});

test('a seal opens only unaltered, in its own place, under its own key', () => {
  const sealed = keys.seal(Buffer.from('look-up'), 'audit/1');
  expect(keys.unseal(sealed, 'audit/1')?.toString()).toBe('look-up');
  expect(keys.unseal(sealed, 'audit/2')).toBeUndefined();
  expect(deriveKeys({ ...dataKey, hex: '5b'.repeat(32) }).unseal(sealed, 'audit/1')).toBeUndefined();
  for (const [at, byte] of sealed.entries())
    expect(keys.unseal(Buffer.from(sealed).fill(byte ^ 1, at, at + 1), 'audit/1')).toBeUndefined();
});

test('no two seals share a nonce', () => {
  const nonces = Array.from({ length: 1000 }, () =>
    keys.seal(Buffer.from('same'), 'audit/1').toString('hex', 0, 12),
  );
  expect(new Set(nonces).size).toBe(1000);
});
