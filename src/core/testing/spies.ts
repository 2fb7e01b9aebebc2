import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Encrypter } from 'age-encryption';
import { onTestFinished, vi, type MockInstance } from 'vitest';

/** Until the test ends, however the function is imported. With `vi.mock`, the whole file needs a slower process. */
export function spyOnFiles<Name extends 'readSync' | 'readFileSync' | 'renameSync' | 'statfsSync'>(
  name: Name,
) {
  const spy = vi.spyOn(fs, name as never) as unknown as MockInstance<(typeof fs)[Name]>;
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

/** For a test of what backups hold: until it ends, they take this passphrase at a work factor that costs no time. */
export function quickBackups(passphrase: string) {
  const spy = vi.spyOn(Encrypter.prototype, 'addRecipient').mockImplementation(function (this: Encrypter) {
    this.setPassphrase(passphrase);
    this.setScryptWorkFactor(4);
  });
  onTestFinished(() => spy.mockRestore());
  return () => passphrase;
}
