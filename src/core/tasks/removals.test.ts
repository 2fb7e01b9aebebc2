// Retention, erasure, deleting and moving change which audits are left. None may hide what those still show.
import { describe, expect, test } from 'vitest';
import type { Harness } from '../testing/harness.ts';
import { strong } from '../testing/inputs.ts';
import { ACCEPTED, DONE, eventsOf, serving, statuses, taskOf } from '../testing/tasks.ts';

const ANN = 'ann@firm.example';
let exports = 0;
/** A browser's export, in which an entry has no ID. Each has other bytes, so that none is taken for an older file. */
const csv = (logins: Record<string, number>) =>
  [
    'name,url,username,password,note',
    ...Object.entries(logins).map(
      ([name, seed]) => `${name},https://${name.split(' ')[0]}.example,admin,${strong(seed)},`,
    ),
    `Hers,https://hers.example,${ANN},${strong(99)},${exports++}`,
  ].join('\n');
const audit = (h: Harness, logins: Record<string, number>, options = {}) =>
  h.audit('vault', csv(logins), { series: 'Firm', ...options });
const requireBank = (h: Harness) =>
  h.engine.queries.requireChange({ reason: 'A leaver', on: { series: 'Firm', site: 'bank.example' } });

const REMOVALS = {
  retention(h: Harness) {
    h.engine.queries.saveSettings({ retentionDays: 90 });
    expect(h.engine.queries.applyRetention({ confirmed: true })).toContain('Removed 1 audit');
  },
  deletion: (h: Harness, { id }) => h.engine.queries.deleteAudit({ id }),
  move: (h: Harness, { id }) => h.engine.queries.moveAudit({ id, to: 'Elsewhere' }),
};

describe.each(Object.keys(REMOVALS))('after the %s of the audit that a user acted on', (way) => {
  /** Another series is audited between the file and the user's act. */
  async function history(h, first, act, second) {
    const removed = await audit(h, first);
    await h.audit('emails', 'bo@firm.example');
    act(removed);
    h.addDays(100);
    await audit(h, second);
    REMOVALS[way](h, removed);
    return h.engine.queries.tasks({ series: 'Firm' });
  }

  test('a task that was marked done, and whose password stayed, is still open', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    const done = ({ id }) => h.engine.queries.decideMany({ id, on: { view: {} }, decision: DONE });
    const [task] = await history(h, { Bank: 1 }, done, { Bank: 1 });
    expect(task).toMatchObject({ status: 'unchanged', priority: 'urgent' });
    expect(task.history.map(({ event }) => event)).toEqual(['opened', 'done', 'unchanged']);
  });

  test('a required change holds for a login that has been renamed', async () => {
    await using h = await serving({});
    const tasks = await history(h, { Bank: 1 }, () => requireBank(h), { 'Bank (main)': 1 });
    expect(tasks).toMatchObject([{ label: 'Bank (main)', reasons: ['required'], overdue: true }]);
  });

  test('a required change holds for a login that has taken the password over', async () => {
    await using h = await serving({});
    const tasks = await history(h, { Bank: 1, Shop: 2 }, () => requireBank(h), { Bank: 3, Shop: 1 });
    expect(tasks).toMatchObject([{ label: 'Shop', reasons: ['required'], overdue: true }]);
  });
});

test('retention keeps the accepted risk of a login that has been renamed', async () => {
  await using h = await serving({ passwords: [strong(1)] });
  const { id } = await audit(h, { Bank: 1 });
  await h.audit('emails', 'bo@firm.example');
  h.engine.queries.decideMany({ id, on: { view: {} }, decision: ACCEPTED });
  h.addDays(100);
  await audit(h, { 'Bank (main)': 1 });
  REMOVALS.retention(h);
  expect(statuses(h)).toEqual({ 'Bank (main)': 'decided' });
});

describe('after someone has been erased from a series', () => {
  test('an earlier audit of another series that is finished still flags a password of this one', async () => {
    await using h = await serving({});
    await audit(h, { Bank: 1 });
    h.addDays(60);
    const { id } = await audit(h, { Mail: 1 }, { series: 'Servers', offline: true });
    await h.erase({ text: ANN });
    h.sandbox.addData({ passwords: [strong(1)] });
    await h.engine.resume(id, null, h.access);
    expect(statuses(h)).toEqual({ Bank: 'open', Mail: 'open' });
    expect(taskOf(h, 'Bank')).toMatchObject({ firstSeen: '2026-04-30', isNew: true });
  });

  test('finishing a superseded audit brings back no login that has left', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    const { id } = await audit(h, { Bank: 1, Shop: 2 }, { offline: true });
    await audit(h, { Shop: 2 });
    await h.erase({ text: ANN });
    await h.engine.resume(id, null, h.access);
    expect(h.engine.queries.tasks({})).toEqual([]);
  });

  test.for(['deletion', 'move'])('the %s of the audit that opened a task leaves one task', async (way) => {
    await using h = await serving({});
    await audit(h, { Bank: 1 });
    h.sandbox.addData({ passwords: [strong(1)] });
    await h.audit('emails', 'bo@firm.example');
    const finder = await audit(h, { Bank: 1 });
    await h.erase({ text: ANN });
    REMOVALS[way](h, finder);
    expect(h.engine.queries.tasks({ series: 'Firm', status: 'all' })).toMatchObject([
      { label: 'Bank', status: 'open' },
    ]);
  });

  test('an exposed password is back once the audit that replaced it with a weak one is deleted', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    await audit(h, { Bank: 1 });
    const wrong = await h.audit('vault', csv({ Bank: 1 }).replace(strong(1), 'aaaaaaaaaaaaaab'), {
      series: 'Firm',
    });
    await h.erase({ text: ANN });
    REMOVALS.deletion(h, wrong);
    expect(taskOf(h, 'Bank').reasons).toEqual(['exposed']);
  });

  test('a vault that is moved out takes its open tasks along', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    await audit(h, { Shop: 2 });
    const misfiled = await audit(h, { Bank: 1 });
    await h.erase({ text: ANN });
    REMOVALS.move(h, misfiled);
    expect(h.engine.queries.tasks({})).toMatchObject([{ series: 'Elsewhere', label: 'Bank' }]);
  });

  test('an earlier password is no fix for one that a deleted audit found exposed', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    await audit(h, { Bank: 2 });
    const finder = await audit(h, { Bank: 1 });
    await h.erase({ text: ANN });
    REMOVALS.deletion(h, finder);
    expect(eventsOf(h, 'Bank')).toEqual(['opened']);
  });

  test('deleting an audit that a later file had superseded changes no task', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    const first = await audit(h, { Bank: 1, Shop: 2 });
    await audit(h, { Bank: 1, Shop: 3 });
    await audit(h, { Bank: 4 }, { whole: false });
    await h.erase({ text: ANN });
    const before = h.engine.queries.tasks({ status: 'all' });
    REMOVALS.deletion(h, first);
    expect(h.engine.queries.tasks({ status: 'all' })).toEqual(before);
  });

  test.for([
    ['deletion', { Shop: 2 }],
    ['deletion', { Bank: 3, Shop: 2 }],
    ['move', { Shop: 2 }],
  ])('the %s of the audit that closed a task opens it again: %o', async ([way, later]) => {
    await using h = await serving({ passwords: [strong(1)] });
    await audit(h, { Bank: 1, Shop: 2 });
    const wrong = await audit(h, later);
    await h.erase({ text: ANN });
    REMOVALS[way](h, wrong);
    expect(taskOf(h, 'Bank')).toMatchObject({ status: 'open', reasons: ['exposed'] });
    expect(eventsOf(h, 'Bank').at(-1)).toBe('reopened');
  });
});
