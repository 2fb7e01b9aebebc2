import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openLog } from './log.ts';

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'ea-log-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

test('takes codes and counts, and withholds all else', () => {
  const log = openLog(scratchFolder());
  log.write('call-failed', 'openDraft', 'wrong-password', 1234.5, -9);
  log.write(
    'call-failed',
    'hunter2',
    '/home/me/vault.csv',
    'two words',
    'a\nb',
    '5baa61e4c9',
    41_111_111,
    NaN,
  );
  expect(readFileSync(log.path, 'utf8').replaceAll(/^\S+ /gm, '')).toBe(
    'call-failed openDraft wrong-password 1234 -9\ncall-failed ? ? ? ? ? ? ?\n',
  );
});

test('keeps two files of bounded size', () => {
  const folder = scratchFolder();
  const log = openLog(folder);
  for (let line = 0; line < 300; line++) log.write('blocked', ...Array<string>(500).fill('request'));
  expect(readdirSync(folder).sort()).toEqual(['diagnostics.log', 'diagnostics.old.log']);
  for (const name of readdirSync(folder))
    expect(statSync(join(folder, name)).size).toBeLessThanOrEqual(256 * 1024);
});

test('a log that cannot be written stops nothing', () => {
  expect(() => openLog(join(scratchFolder(), 'gone')).write('started')).not.toThrow();
});
