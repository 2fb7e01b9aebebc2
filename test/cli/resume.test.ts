import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { card, logins, strong, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { NO_DATA_KEY, onLinux, unwrapped, workbench } from './support/workbench.ts';

const ANSWERS = { 'Site 1': 'exposed', 'Site 2': 'not-found' };

test('an offline audit is finished without its file, under the same data key only', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const path = w.file('v.json', vault(logins(2)));
  const offline = await w.json(['vault', path, '--offline']);
  expect(offline).toMatchObject({ status: 3, value: { finishWith: 'sealed', exportAdvice: 'delete' } });
  expect(w.sandbox.requests).toEqual([]);
  rmSync(path);

  const env = { EXPOSURE_AUDIT_DATA_KEY: 'ab'.repeat(32) };
  expect(await w.run(['resume', 'latest'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/key/),
  });
  const { status, value } = await w.json(['resume', offline.value.id]);
  expect(status).toBe(1);
  expect(value).toMatchObject({ id: offline.value.id, status: 'complete' });
  expect(verdicts(value)).toEqual(ANSWERS);
});

test('cards are finished with the same file, and no other', async () => {
  const w = await workbench({ data: { cards: [card(1)] } });
  const path = w.file('c.csv', `id,card_number\nc1,${card(1)}\nc2,${card(2)}\n`);
  const { id } = (await w.json(['cards', path, '--offline'])).value;
  const bare = await w.json(['resume', id]);
  expect(bare).toMatchObject({ status: 2, value: { error: { code: 'file-needed' } } });
  expect(bare.value.error.remedy).toContain(`resume ${id} FILE`);
  expect(
    (await w.run(['resume', id, w.file('d.csv', `id,card_number\nc1,${card(3)}\nc2,${card(2)}\n`)])).status,
  ).toBe(2);
  expect(verdicts((await w.json(['resume', id, path])).value)).toEqual({ c1: 'exposed', c2: 'not-found' });
});

test.runIf(onLinux)('with no lasting key the cost is told, and the file finishes the audit', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const path = w.file('v.json', vault(logins(2)));
  const offline = await w.json(['vault', path, '--offline'], { env: NO_DATA_KEY });
  expect(unwrapped(offline.stderr)).toContain('held in memory only');
  expect(offline.value).toMatchObject({ finishWith: 'file', exportAdvice: 'keep-for-now' });
  expect(verdicts((await w.json(['resume', 'latest', path], { env: NO_DATA_KEY })).value)).toEqual(ANSWERS);
});
