import { expect, test } from 'vitest';
import { openEngine } from '../engine.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { clock, harness } from '../testing/harness.ts';
import { logins, strong, vault } from '../testing/inputs.ts';

test('a fix list is ranked again for what can change it, in any process, and for nothing else', async () => {
  const time = clock();
  await using h = await harness({ now: time.now, sandbox: { data: { passwords: [strong(0)] } } });
  const { id } = await h.audit('vault', vault(logins(3)), { offline: true });
  const other = openEngine(h.folder, DATABASE_KEY, { now: time.now });
  async function ranksAgain(write: () => unknown) {
    const before = h.engine.results.fixRows(id);
    await write();
    return h.engine.results.fixRows(id) !== before;
  }
  const decision = { kind: 'fixed', owner: '', reason: '', until: null } as const;

  expect(await ranksAgain(() => other.logActivity('export', id, 'Report.'))).toBe(false);
  expect(await ranksAgain(() => h.engine.queries.saveSettings({ organisation: 'Firm' }))).toBe(false);
  expect(await ranksAgain(() => h.audit('emails', 'ada@firm.example'))).toBe(false);
  expect(await ranksAgain(() => other.resume(id, null, h.access))).toBe(true);
  expect(
    await ranksAgain(() => other.queries.setMarks({ id, target: { row: 1 }, marks: { critical: true } })),
  ).toBe(true);
  expect(await ranksAgain(() => other.queries.decide({ id, item: 1, decision }))).toBe(true);
  expect(await ranksAgain(() => time.addDays(1))).toBe(true);
  other.close();
});
