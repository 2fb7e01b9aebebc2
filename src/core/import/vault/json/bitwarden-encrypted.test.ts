import { expect, test } from 'vitest';
import { bitwardenLogins, protectBitwarden } from '../testing/documents.ts';
import { open, passwordsOf, refusal, zipOf } from '../testing/open.ts';

const password = 'sésame';
const protect = (kdf: 'pbkdf2' | 'argon2id') => protectBitwarden(bitwardenLogins('grün3'), password, kdf);

test.for(['pbkdf2', 'argon2id'] as const)('opens with %s, and only with the right password', async (kdf) => {
  const file = await protect(kdf);
  const vault = await open(file, { password });
  expect(vault).toMatchObject({ formatId: 'bitwarden-encrypted-json', encrypted: true });
  expect(passwordsOf(vault)).toEqual(['grün3']);
  expect((await refusal(file)).code).toBe('password-needed');
  expect((await refusal(file, { password: 'sesame' })).code).toBe('wrong-password');
  expect((await refusal(file, { password: '' })).code).toBe('wrong-password');
});

test('is still encrypted inside a zip', async () => {
  expect((await open(await zipOf({ 'a.json': await protect('pbkdf2') }), { password })).encrypted).toBe(true);
});

test('the ciphertext is not held to the limit on a field', async () => {
  const file = await protectBitwarden(bitwardenLogins(...Array(30_000).fill('a')), password, 'pbkdf2');
  expect(file.data.length).toBeGreaterThan(2 ** 20);
  expect((await open(file, { password })).entries).toHaveLength(30_000);
  const escaped = JSON.stringify(file).replaceAll('/', '\\/');
  expect((await open(escaped, { password })).entries).toHaveLength(30_000);
});

test('changed ciphertext is damage, not a wrong password', async () => {
  const file = await protect('pbkdf2');
  expect((await refusal({ ...file, data: file.data.replace('|', '|AAAA') }, { password })).code).toBe(
    'damaged-file',
  );
});

test.for([
  ['pbkdf2', { kdfIterations: 2e9 }, 'key-derivation-time'],
  ['pbkdf2', { kdfIterations: -1 }, 'damaged-file'],
  ['pbkdf2', { kdfType: 7 }, 'unsupported-cipher'],
  ['pbkdf2', { data: '7.abc' }, 'unsupported-cipher'],
  ['argon2id', { kdfMemory: 1025 }, 'key-derivation-memory'],
  ['argon2id', { kdfIterations: 1e6 }, 'key-derivation-time'],
  ['argon2id', { kdfParallelism: 0 }, 'damaged-file'],
] as const)('%s with %j is refused as %s', async ([kdf, change, code]) => {
  expect((await refusal({ ...(await protect(kdf)), ...change }, { password })).code).toBe(code);
});

test('an account-restricted export is refused without asking for a password', async () => {
  const file = {
    ...bitwardenLogins('2.aa|bb|cc'),
    encrypted: true,
    encKeyValidation_DO_NOT_EDIT: '2.aa|bb|cc',
  };
  expect((await refusal(file)).code).toBe('account-restricted');
});
