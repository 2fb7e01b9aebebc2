import { renameSync } from 'node:fs';
import { beforeEach, expect, test, vi } from 'vitest';
import { renameOver } from './rename-over.ts';

vi.mock('node:fs', () => ({ renameSync: vi.fn() }));
beforeEach(() => void vi.mocked(renameSync).mockReset());

const failing = (code: string) => () => {
  throw Object.assign(new Error(code), { code });
};

test('a rename is tried again until the file is free', () => {
  for (const code of ['EPERM', 'EBUSY', 'EACCES'])
    vi.mocked(renameSync).mockImplementationOnce(failing(code));
  renameOver('new', 'old');
  expect(vi.mocked(renameSync).mock.calls).toEqual(Array(4).fill(['new', 'old']));
});

test.each([
  ['EPERM', 3],
  ['ENOSPC', 1],
])('a lasting %s is thrown after %i tries', (code, tries) => {
  vi.mocked(renameSync).mockImplementation(failing(code));
  expect(() => renameOver('new', 'old', 50)).toThrow(code);
  expect(renameSync).toHaveBeenCalledTimes(tries);
});
