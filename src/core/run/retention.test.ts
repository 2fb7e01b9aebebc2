import { expect, test } from 'vitest';
import { openEngine } from '../engine.ts';
import { DATABASE_KEY, decryptedDatabase } from '../testing/database.ts';
import { card, strong, vault, verdicts } from '../testing/inputs.ts';
import { ACCEPTED, eventsOf, serving, statuses, taskOf } from '../testing/tasks.ts';

const entries = (seeds: Record<string, number>) =>
  vault(Object.entries(seeds).map(([title, seed]) => ({ title, password: strong(seed) })));

test('old audits go from every page, with the names that only they held, and the log says so', async () => {
  await using h = await serving({ passwords: [strong(1)] });
  await h.audit('vault', entries({ Bank: 2, Quillfeather: 3, Inkwell: 1 }), { series: 'Firm' });
  await h.audit('vault', entries({ Bank: 2, Inkwell: 4 }), { series: 'Firm' });
  expect(decryptedDatabase(h.folder).includes('Quillfeather')).toBe(true);
  h.addDays(40);
  const recent = await h.audit('vault', entries({ Bank: 5 }), { series: 'Firm' });
  h.engine.queries.saveSettings({ retentionDays: 30 });
  expect(h.engine.queries.pastRetention({ days: 30 })).toBe(2);
  expect(h.engine.queries.applyRetention({ confirmed: true })).toMatch(
    /^Removed 2 audits .* 30 days: \w+ \(Vault, 1 Mar 2026\), /,
  );

  expect(h.engine.queries.listAudits({}).map(({ id }) => id)).toEqual([recent.id]);
  expect(decryptedDatabase(h.folder).includes('Quillfeather')).toBe(false);
  expect([...h.engine.results.activity()].filter(({ kind }) => kind === 'delete')).toHaveLength(2);

  h.addDays(40);
  await h.audit('vault', entries({ Bank: 6 }), { series: 'Firm' });
  expect(h.engine.queries.applyRetention({})).toContain('Removed 1 audit');
  expect(decryptedDatabase(h.folder).includes('Inkwell')).toBe(false);
});

test('it keeps open tasks with their decisions and dates, exposed secrets, and knows an older file', async () => {
  await using h = await serving({ passwords: [1, 2, 3].map(strong) });
  const january = entries({ Bank: 1, Mail: 2, Wiki: 3 });
  const first = await h.audit('vault', january, { series: 'Firm' });
  h.engine.queries.decideMany({ id: first.id, on: { items: [1] }, decision: ACCEPTED });
  h.addDays(40);
  await h.audit('vault', entries({ Bank: 1, Mail: 2, Wiki: 9 }), { series: 'Firm' });
  h.engine.queries.saveSettings({ retentionDays: 30 });
  expect(h.engine.queries.applyRetention({})).toContain('Removed 1 audit');

  // Deleting an audit replays the series.
  const older = await h.audit('vault', january, { series: 'Firm', offline: true });
  expect(older.extent).toBe('older');
  expect(verdicts(older).Wiki).toBe('exposed');
  h.engine.queries.deleteAudit(older);
  expect(statuses(h)).toEqual({ Bank: 'decided', Mail: 'open', Wiki: 'fixed' });
  expect(taskOf(h, 'Mail')).toMatchObject({ firstSeen: '2026-03-01', due: '2026-03-02' });
  expect(eventsOf(h, 'Bank')).toEqual(['opened', 'decided']);
  expect(
    verdicts(await h.audit('vault', entries({ Router: 3 }), { series: 'Servers', offline: true })),
  ).toEqual({ Router: 'exposed' });
});

test("a series' last whole file and the spot checks since are kept at any age", async () => {
  await using h = await serving({ cards: [card(1)] });
  await h.audit('cards', [1, 2, 3, 4, 5].map((one) => card(one)).join('\n'), { series: 'Shop' });
  await h.audit('cards', card(2), { series: 'Shop' });
  h.addDays(400);
  h.engine.queries.saveSettings({ retentionDays: 30 });
  expect(h.engine.queries.applyRetention({ confirmed: true })).toBeNull();
  expect(h.engine.queries.listAudits({})).toHaveLength(2);
});

test('most of a workspace goes only when the user sets the period, and never on opening it', async () => {
  await using h = await serving({});
  h.engine.queries.saveSettings({ retentionDays: 30 });
  for (const seed of [1, 2, 3]) await h.audit('vault', entries({ Bank: seed }));
  h.addDays(4000);
  using reopened = openEngine(h.folder, DATABASE_KEY, { now: h.now });
  expect(reopened.queries.applyRetention({})).toMatch(/^2 of the 3 audits .* none was removed/);
  expect(reopened.queries.listAudits({})).toHaveLength(3);
  expect(reopened.queries.applyRetention({ confirmed: true })).toContain('Removed 2 audits');
});
