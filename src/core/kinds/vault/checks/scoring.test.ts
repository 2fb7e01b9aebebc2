import { once } from 'node:events';
import { expect, test } from 'vitest';
import { openDatabase } from '../../../store/database.ts';
import { DATABASE_KEY } from '../../../testing/database.ts';
import { harness } from '../../../testing/harness.ts';
import { logins, vault } from '../../../testing/inputs.ts';

const WEAK = { title: 'Weak', password: 'zxcvbnm,./' };

test('scoring that overlaps the network is finished even after a cancel', async () => {
  const cancel = new AbortController();
  function extraRoute() {
    cancel.abort();
    return undefined;
  }
  await using h = await harness({ sandbox: { extraRoute } });
  const audit = await h.audit('vault', vault([...logins(600), { ...WEAK, password: 'a'.repeat(30) }]), {
    signal: cancel.signal,
  });
  expect(audit).toMatchObject({ stopReason: 'cancelled', totals: { unscored: 0, findings: { weak: 1 } } });
});

test('the thread stops when the audit is cancelled before it is saved', async () => {
  await using h = await harness();
  const cancel = new AbortController();
  const started = once(process, 'worker');
  const audit = await h.audit('vault', vault(logins(600)), {
    offline: true,
    signal: cancel.signal,
    onProgress: () => cancel.abort(),
  });
  expect(audit).toMatchObject({ stopReason: 'cancelled', items: [] });
  // A thread that has ended has no ID.
  expect((await started)[0].threadId).toBe(-1);
});

test('ratings that a kill lost are no all-clear, and the file restores them', async () => {
  await using h = await harness();
  const content = vault([...logins(3), WEAK]);
  const { id, totals } = await h.audit('vault', content);
  const db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(`UPDATE items SET strength = NULL, findings = 0; UPDATE audits SET state = 'running'`);
  db.close();

  expect(h.engine.queries.audit({ id })).toMatchObject({
    needsAction: true,
    exportAdvice: 'keep-for-now',
    notices: expect.arrayContaining([expect.objectContaining({ code: 'strength-unknown' })]),
  });
  const files = [{ path: h.file('again', content) }];
  expect((await h.engine.resume(id, { files }, h.access)).totals).toEqual(totals);
});

test('every password has its own score from the thread', async () => {
  await using h = await harness();
  const entries = logins(1200).map((login, index) =>
    index % 3 ? login : { ...login, password: 'a'.repeat(index / 3 + 1) },
  );
  for (const offline of [true, false]) {
    const { id } = await h.audit('vault', vault(entries), { offline });
    const items = [...h.engine.results.items(id, 'row')].filter(({ kind }) => kind === 'password');
    expect(items.map(({ findings }) => findings.includes('weak'))).toEqual(
      entries.map((_, index) => index % 3 === 0),
    );
  }
});

test(
  'a vault too large to put off is scored whole, before and after it is saved',
  { timeout: 120_000 },
  async () => {
    await using h = await harness();
    const entries = logins(24_000).map((login, index) =>
      index % 50 ? login : { ...login, password: 'a'.repeat(1 + (index % 37)) },
    );
    const { items, totals } = await h.audit('vault', vault(entries), { offline: true, skip: ['emails'] });
    expect(totals.unscored).toBe(0);
    const weak = items.filter(({ findings }) => findings.includes('weak'));
    expect(weak.map(({ row }) => row)).toEqual(Array.from({ length: 480 }, (_, index) => index * 50 + 1));
  },
);
