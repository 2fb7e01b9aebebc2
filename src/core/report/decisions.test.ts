import { expect, test } from 'vitest';
import { isLongAcceptance } from '../../shared/marks.ts';
import { reportBench } from './testing/fixtures.ts';
import { everythingIn, pdfPages, readJson } from './testing/readers.ts';

const bench = reportBench();
const ACCEPTED = {
  kind: 'accepted',
  owner: 'Treasury',
  reason: 'Retired with the old ledger',
  until: '2099-01-01',
  approver: 'Ambrose',
  ticket: 'RISK-42',
} as const;

test('a withdrawn or replaced decision stays in the reports of later audits, and pseudonyms hide its names', async () => {
  const { queries } = bench.h.engine;
  const first = await bench.audit('cards', undefined, { series: 'Shop' });
  queries.decideMany({ id: first, on: { items: [1] }, decision: ACCEPTED });
  const second = await bench.audit('cards', undefined, { series: 'Shop' });
  queries.decideMany({ id: second, on: { items: [1] }, decision: null });
  expect(queries.items({ id: second }).rows[0]).toMatchObject({ number: 1, decision: null });
  const id = await bench.audit('cards', undefined, { series: 'Shop' });
  // The exposed card, and the file itself for its security code.
  expect(queries.progress({ id }).open).toBe(2);

  for (const format of ['pdf', 'html', 'xlsx', 'csv', 'json'] as const) {
    const path = await bench.write(format, { id });
    const text = format === 'pdf' ? pdfPages(path).join(' ') : await everythingIn(path, format);
    expect(text, format).toContain(ACCEPTED.reason);
    expect(text, format).toContain('withdrawn');
    if (format === 'pdf') expect(text).toMatch(/longer than a year.*Approver: Ambrose Ticket: RISK-42/);
  }
  const hidden = await everythingIn(await bench.write('json', { id, pseudonyms: true }), 'json');
  expect(hidden).not.toMatch(/Ambrose|RISK-42|old ledger/);
  expect(hidden).not.toContain(queries.audit({ id }).operator);

  queries.decideMany({ id, on: { items: [1] }, decision: { ...ACCEPTED, kind: 'false-match' } });
  queries.decideMany({ id, on: { items: [1] }, decision: ACCEPTED });
  expect(readJson(await bench.write('json', { id })).items[0]).toMatchObject({
    decision: { ...ACCEPTED, lapsed: null },
    pastDecisions: [
      { ...ACCEPTED, ended: 'withdrawn' },
      { kind: 'false-match', ended: 'replaced' },
    ],
  });
}, 60_000);

test('a year to the day is not longer than a year', () => {
  const isLong = (until: string) =>
    isLongAcceptance({ ...ACCEPTED, until, decidedAt: '2026-03-01T12:00:00Z' });
  expect([isLong('2027-03-01'), isLong('2027-03-02')]).toEqual([false, true]);
});
