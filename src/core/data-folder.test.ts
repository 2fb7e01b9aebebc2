import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dataFolder } from './data-folder.ts';

vi.mock('node:fs', () => ({ mkdirSync: () => {} }));

test.each([
  ['linux', {}, join(homedir(), '.local', 'share', 'exposure-audit')],
  ['freebsd', { XDG_DATA_HOME: '/xdg' }, join('/xdg', 'exposure-audit')],
  ['darwin', {}, join(homedir(), 'Library', 'Application Support', 'Exposure Audit')],
  ['win32', {}, join(homedir(), 'AppData', 'Local', 'Exposure Audit')],
  ['win32', { LOCALAPPDATA: '/local' }, join('/local', 'Exposure Audit')],
])('on %s with %o, the data folder is where users already have their audits', (platform, env, folder) => {
  const real = process.platform;
  onTestFinished(() => {
    Object.defineProperty(process, 'platform', { value: real });
    vi.unstubAllEnvs();
  });
  Object.defineProperty(process, 'platform', { value: platform });
  for (const [name, value] of Object.entries({ XDG_DATA_HOME: '', LOCALAPPDATA: '', ...env }))
    vi.stubEnv(name, value);
  expect(dataFolder({})).toBe(folder);
});
