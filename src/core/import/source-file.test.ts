import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openSourceFile } from './source-file.ts';

const folder = await mkdtemp(join(tmpdir(), 'source-file-'));
afterAll(() => rm(folder, { recursive: true }));

test('a 1PIF folder opens as the file inside it', async () => {
  await mkdir(join(folder, 'Export.1pif'));
  await writeFile(join(folder, 'Export.1pif', 'data.1pif'), 'records');
  const file = await openSourceFile(join(folder, 'Export.1pif'));
  expect([file.name, String(await file.slice(2, 100))]).toEqual(['Export.1pif', 'cords']);
});

test('a missing file, an empty file and a folder each have their own message', async () => {
  await writeFile(join(folder, 'empty'), '');
  await expect(openSourceFile(join(folder, 'missing'))).rejects.toMatchObject({ code: 'file-not-found' });
  await expect(openSourceFile(join(folder, 'empty'))).rejects.toMatchObject({ code: 'empty-file' });
  await expect(openSourceFile(folder)).rejects.toMatchObject({ code: 'not-a-file' });
});

test.skipIf(process.platform === 'win32')('an endless stream is refused', async () => {
  await expect(openSourceFile('/dev/zero')).rejects.toMatchObject({ code: 'too-large' });
});
