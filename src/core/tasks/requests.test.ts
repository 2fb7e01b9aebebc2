import { describe, expect, it } from 'vitest';
import { describeProgress, type LoginSelection } from '../../shared/requests.ts';
import { reportHtml } from '../report/index.ts';
import { decryptedDatabase } from '../testing/database.ts';
import type { Harness } from '../testing/harness.ts';
import { strong, vault, type Login } from '../testing/inputs.ts';
import { ACCEPTED, DONE, eventsOf, serving, statuses, taskOf } from '../testing/tasks.ts';

const ANN = 'ann@firm.example';
const EXPOSED = strong('exposed');

/** Ann has Mail and Bank, and Wiki has the password of Bank. */
function staff(changes: Record<string, string | null> = {}) {
  const logins: Login[] = [
    { title: 'Mail', password: strong(1), username: 'Ann@Firm.example', url: 'https://mail.example' },
    {
      title: 'Bank',
      password: strong(2),
      username: ANN,
      url: 'https://login.pay.example:8443',
      folder: 'Finance/Banks',
    },
    { title: 'Wiki', password: strong(2), username: 'bob@firm.example' },
    { title: 'Shop', password: strong(3), username: 'joann@firm.example', url: 'https://repay.example' },
  ];
  return vault(
    logins.flatMap((one) =>
      changes[one.title] === null ? [] : { ...one, password: changes[one.title] ?? one.password },
    ),
  );
}

const start = () => serving({ passwords: [EXPOSED] });
const audit = (h: Harness, changes = {}, choices = {}) =>
  h.audit('vault', staff(changes), { series: 'Staff', ...choices });
const ask = (h: Harness, on: LoginSelection = { person: ANN }, due?: string) =>
  h.engine.queries.requireChange({ on, due, reason: 'Ann Lee left' });
const progress = (h: Harness) => h.engine.queries.overview({}).requests.map(describeProgress);
const required = (h: Harness, series?: string) =>
  h.engine.queries
    .tasks({ series })
    .flatMap(({ label, reasons }) => (reasons.includes('required') ? label : []))
    .sort();

describe('what a request covers', () => {
  it('is the selection and every login with one of its passwords, and never nothing', async () => {
    await using h = await start();
    const { id } = await audit(h);
    const { queries } = h.engine;
    const plan = (on: LoginSelection) =>
      queries
        .planRequest({ on })
        .logins.map(({ label, sharesPassword }) => (sharesPassword ? `+${label}` : label));
    expect(plan({ rows: [1] })).toEqual(['Mail']);
    await h.audit('vault', vault([{ title: 'Router', password: strong(1) }]), { series: 'Servers' });

    expect(plan({ person: `Ann Lee <${ANN}>` })).toEqual(['+Router', '+Wiki', 'Mail', 'Bank']);
    expect(plan({ site: 'https://www.pay.example/login' })).toEqual(['+Wiki', 'Bank']);
    expect(plan({ folders: ['finance'] })).toEqual(['+Wiki', 'Bank']);
    expect(plan({ series: 'Staff', rows: [1] })).toEqual(['+Router', 'Mail']);
    expect(plan({ id, selection: { view: { search: 'firm' }, except: [1, 2, 3] } })).toEqual(['Shop']);
    queries.setMarks({ id, target: { row: 4 }, marks: { owner: 'Cara Shah <cara@firm.example>' } });
    expect(plan({ person: 'cara@firm.example' })).toEqual(['Shop']);

    for (const on of [{ person: 'nn@firm.example' }, { site: 'example' }, { series: 'Servers', person: ANN }])
      expect(() => ask(h, on)).toThrow('No login');
    expect(() => ask(h, { rows: [1] })).toThrow('more than one vault');
    expect(() => ask(h, { series: 'Staff', rows: [1, 5] })).toThrow('no such row');
    expect(() => ask(h, { person: ANN }, '2026-02-28')).toThrow('already passed');
    expect([required(h), progress(h)]).toEqual([[], []]);
  });

  it('has the deadline that was given, and the priority that goes with it, whatever the marks', async () => {
    await using h = await start();
    const { id } = await audit(h, { Bank: EXPOSED });
    h.engine.queries.setMarks({ id, target: { row: 1 }, marks: { inScope: false } });
    ask(h, { person: ANN }, '2026-03-06');
    ask(h, { rows: [3] }, '2026-12-01');
    ask(h, { rows: [4] });
    h.addDays(2);
    await audit(h, { Bank: EXPOSED });
    expect(h.engine.queries.tasks({}).map(({ label, priority, due }) => [label, priority, due])).toEqual([
      ['Bank', 'urgent', '2026-03-02'],
      ['Shop', 'urgent', '2026-03-02'],
      ['Mail', 'high', '2026-03-06'],
      ['Wiki', 'low', '2026-12-01'],
    ]);
    expect(taskOf(h, 'Mail').why[0]).toBe('A change of password is required: Ann Lee left.');
  });
});

describe('a required change', () => {
  it('is proved by a later export alone, and undone if the password comes back anywhere', async () => {
    await using h = await start();
    const { id } = await audit(h);
    ask(h);
    h.engine.queries.decideMany({ id, on: { view: {} }, decision: DONE });
    expect(progress(h)).toEqual(['0 of 3 changed']);

    await audit(h, { Mail: strong(4), Wiki: EXPOSED });
    expect(statuses(h)).toEqual({ Mail: 'fixed', Bank: 'unchanged', Wiki: 'open' });
    expect(eventsOf(h, 'Mail')).toEqual(['opened', 'done', 'fixed']);
    expect(progress(h)).toEqual(['2 of 3 changed']);
    await audit(h, { Bank: null, Wiki: strong(5), Shop: strong(2) });
    expect([required(h), progress(h)]).toEqual([['Mail', 'Shop'], ['1 of 4 changed, 1 gone from the file']]);
  });

  it('follows the password into a vault that is audited later, until it is withdrawn', async () => {
    await using h = await start();
    await audit(h);
    const { id: request } = ask(h);
    const other = (title: string) =>
      h.audit('vault', vault([{ title, password: strong(2) }]), { series: title });
    await other('Router');
    expect(required(h, 'Router')).toEqual(['Router']);
    h.engine.queries.withdrawRequest({ request });
    await other('Printer');
    expect([required(h, 'Router'), required(h, 'Printer')]).toEqual([[], []]);
  });

  it('keeps its deadline until the new password has been looked up', async () => {
    await using h = await start();
    await audit(h);
    const { due } = ask(h);
    h.addDays(20);
    await audit(h, { Mail: strong(4) }, { offline: true });
    expect(h.engine.queries.tasks({})).toContainEqual(
      expect.objectContaining({ label: 'Mail', reasons: ['not-checked'], due, overdue: true }),
    );
  });

  it('is not ended by another data key', async () => {
    await using h = await start();
    await audit(h);
    ask(h);
    const access = { ...h.access, dataKey: { hex: 'ab'.repeat(32), lasting: true } };
    await h.audit('vault', staff({ Mail: strong(4) }), { series: 'Staff' }, access);
    expect(progress(h)).toEqual(['0 of 3 changed']);
  });

  it.each([
    ['the audit before', 0, ['Bank', 'Wiki'], '1 of 3 changed'],
    ['its own audit', 1, ['Bank', 'Wiki'], '1 of 3 changed'],
    ['the proof', 2, ['Bank', 'Mail', 'Wiki'], '0 of 3 changed'],
  ])('outlasts the deletion of %s', async (_, deleted, open, count) => {
    await using h = await start();
    const audits = [await audit(h, { Mail: strong(0) }), await audit(h)];
    ask(h);
    audits.push(await audit(h, { Mail: strong(4) }));
    h.engine.queries.deleteAudit({ id: audits[deleted]!.id });
    expect([required(h), progress(h)]).toEqual([open, [count]]);
  });

  it('does not take an earlier password, or the same one in a new file, for a change', async () => {
    await using h = await start();
    await audit(h, { Mail: strong(0) });
    const own = await audit(h);
    ask(h);
    h.engine.queries.deleteAudit({ id: own.id });
    expect(progress(h)).toEqual(['0 of 3 changed']);
    await audit(h);
    expect(progress(h)).toEqual(['0 of 3 changed']);
  });

  it('keeps its count when only the proof is left, and goes with an audit that is moved', async () => {
    await using h = await start();
    const first = await audit(h);
    ask(h);
    const second = await audit(h, { Mail: strong(4) });
    h.engine.queries.deleteAudit({ id: first.id });
    h.engine.queries.moveAudit({ id: second.id, to: 'Office' });
    expect([required(h, 'Office'), progress(h)]).toEqual([['Bank', 'Wiki'], ['1 of 3 changed']]);
  });

  it('leaves no reason behind once its last audit is deleted', async () => {
    await using h = await start();
    const { id } = await audit(h);
    ask(h);
    const isStored = () => decryptedDatabase(h.folder).includes('Ann Lee');
    expect(isStored()).toBe(true);
    h.engine.queries.deleteAudit({ id });
    expect(isStored()).toBe(false);
  });

  it('outlasts retention and erasure, which takes the reason with the person', async () => {
    await using h = await start();
    const { queries } = h.engine;
    await audit(h);
    const { id: request } = ask(h);
    h.addDays(100);
    await audit(h, { Mail: strong(4) });
    queries.saveSettings({ retentionDays: 30 });
    expect(queries.applyRetention({ confirmed: true })).toContain('Removed 1 audit');
    expect([required(h), progress(h)]).toEqual([['Bank', 'Wiki'], ['1 of 3 changed']]);

    await h.erase({ text: ANN });
    expect(queries.overview({}).requests).toMatchObject([{ reason: 'Erased', changed: 1, unchanged: 2 }]);
    expect(
      JSON.stringify([queries.tasks({ status: 'all' }), [...h.engine.results.activity()]]),
    ).not.toContain('Lee');
    queries.withdrawRequest({ request });
    expect([required(h), progress(h)]).toEqual([[], []]);
  });
});

describe('a withdrawal', () => {
  it('fixes nothing, gives back a decision, and leaves other requests, through any replay', async () => {
    await using h = await start();
    const { queries } = h.engine;
    const first = await audit(h);
    queries.decideMany({ id: first.id, on: { view: {}, only: [2] }, decision: ACCEPTED });
    const { id: request } = ask(h);
    ask(h, { rows: [4] });
    expect(statuses(h)).toEqual({ Mail: 'open', Bank: 'open', Wiki: 'open', Shop: 'open' });
    queries.decideMany({ id: first.id, on: { view: {}, only: [1] }, decision: DONE });

    queries.withdrawRequest({ request });
    const after = [{ Bank: 'decided', Wiki: 'open', Shop: 'open' }, ['Shop'], ['0 of 1 changed']];
    expect([statuses(h), required(h), progress(h)]).toEqual(after);
    expect(() => queries.withdrawRequest({ request })).toThrow('already been withdrawn');
    const [period] = h.engine.results.period({ since: '2026-03-01', until: '2026-03-31' }, '2026-03-01');
    expect(period?.flow).toMatchObject({ opened: 3, fixed: 0, atEnd: 3 });

    queries.moveAudit({ id: first.id, to: 'Office' });
    expect([statuses(h), required(h), progress(h)]).toEqual(after);
    await audit(h, {}, { series: 'Office' });
    queries.deleteAudit({ id: first.id });
    expect([required(h), progress(h)]).toEqual(after.slice(1));
  });
});

it('is reported with its reason, which pseudonyms withhold', async () => {
  await using h = await start();
  const { id } = await audit(h);
  ask(h);
  const html = await reportHtml(h.engine, { id });
  for (const words of ['Change required: Ann Lee left', '0 of 3 changed']) expect(html).toContain(words);
  const disguised = await reportHtml(h.engine, { id, pseudonyms: true });
  expect([disguised.includes('Change required'), disguised.includes('Ann Lee')]).toEqual([true, false]);
});
