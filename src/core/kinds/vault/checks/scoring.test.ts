import { expect, test } from 'vitest';
import type { Unscored } from '../../../run/intake.ts';
import { openDatabase } from '../../../store/database.ts';
import { harness } from '../../../testing/harness.ts';
import { logins, vault } from '../../../testing/inputs.ts';
import { scoreAhead } from './scoring.ts';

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

test('ratings that a kill lost are no all-clear, and the file restores them', async () => {
  await using h = await harness();
  const content = vault([...logins(3), WEAK]);
  const { id, totals } = await h.audit('vault', content);
  const db = openDatabase(h.folder);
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

test('every password has its own score, whichever thread gave it', async () => {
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

test('a score that was worked out ahead goes to its own password', async () => {
  const passwords: Unscored[] = logins(10_002).map(({ password }, index) => ({
    readings: [index % 2 ? password : 'monkey'],
    context: [],
  }));
  scoreAhead(passwords);
  await expect.poll(() => passwords.at(-1)?.scored, { timeout: 60_000 }).toBeDefined();
  expect(passwords.slice(-3000).map(({ scored }) => scored?.strength)).toEqual(
    Array.from({ length: 3000 }, (_, index) => (index % 2 ? 4 : 0)),
  );
});
