import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { auditView } from '../../shared/audit-view.ts';
import { DECISION_KINDS } from '../../shared/marks.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, vault } from '../testing/inputs.ts';
import { reportHtml, writeActionList, writePeriodPack, writeReport } from './index.ts';
import { zipMembers } from './testing/readers.ts';

const exposing = (numbers: string[]) =>
  harness({
    sandbox: {
      data: {
        cards: numbers.map((cardNumber) => ({ cardNumber, exposureIds: ['shop'] })),
        exposures: [{ id: 'shop', title: 'shop.example' }],
      },
    },
  });

async function actionList(h: Harness, id: string, forSupport = false) {
  const path = join(h.folder, '..', 'actions.csv');
  await writeActionList(h.engine, id, { path, overwrite: true }, { forSupport });
  return parse<Record<string, string>>(readFileSync(path), { bom: true, columns: true });
}

test.each(DECISION_KINDS)(
  'a card decided "%s" is not to be replaced, but its code is still to be erased',
  async (kind) => {
    await using h = await exposing([card(1), card(2)]);
    const decision = { kind, owner: 'Accounts', reason: 'Asked the issuer', until: '2099-01-01' };
    const { id } = await h.audit('cards', `id,pan,cvv\nA,${card(1)},588\nB,${card(2)},`);
    h.engine.queries.decideMany({ id, on: { items: [1] }, decision });
    expect((await actionList(h, id)).map(({ action }) => action)).toEqual([
      'Erase the security code, PIN or track data from the source.',
      expect.stringMatching(/^Ask the customer/),
      expect.stringMatching(/^No action on this match.* Erase the security code/),
    ]);

    const inVault = await h.audit(
      'vault',
      vault([], [{ id: 'c', type: 3, name: 'Visa', card: { number: card(1) } }]),
    );
    h.engine.queries.decideMany({ id: inVault.id, on: { items: [1] }, decision });
    expect(await actionList(h, inVault.id)).toMatchObject([{ action: expect.stringMatching(/^No action/) }]);
  },
);

test('tokens stay on the action list, and withheld IDs are counted', async () => {
  await using h = await exposing([card(1), card(2)]);
  const token = card(7, '84159876');
  const { id } = await h.audit(
    'cards',
    `id,token,pan\nA,${token},${card(1)}\nB,${card(9, '54252334')},${card(2)}\nC,tok_1,${card(3)}`,
  );
  expect(await actionList(h, id)).toMatchObject([
    { second_id: token, notes: expect.stringContaining('withheld on 1 row') },
    { merchant_id: 'B', second_id: '' },
  ]);
});

test('the likely coincidences are counted over every truncated card, matched or not', async () => {
  const exposed = Array.from({ length: 200 }, (_, index) => card(index * 5));
  await using h = await exposing(exposed);
  const truncate = (number: string) => `${number.slice(0, 8)}****${number.slice(-4)}`;
  const clean = Array.from(
    { length: 2500 },
    (_, index) => `45320151****${String(index * 4).padStart(4, '0')}`,
  );
  const audit = await h.audit('cards', ['pan', ...exposed.map(truncate), ...clean].join('\n'));
  const byChance = audit.items.slice(200).filter(({ verdict }) => verdict === 'possible').length;
  expect(Math.abs(audit.coincidences! - byChance)).toBeLessThan(10);
  const sentence = `About 59 of the ${200 + byChance} possible matches are likely to be coincidences.`;
  expect(auditView(audit).coincidences).toBe(sentence);
  expect(await reportHtml(h.engine, { id: audit.id })).toContain(sentence);
  expect((await actionList(h, audit.id))[0]!.notes).toBe(sentence);
  expect(auditView({ ...audit, coincidences: undefined }).coincidences).toMatch(/^Any possible match may be/);
});

test('security codes head the result, though no card matched', async () => {
  await using h = await exposing([card(1)]);
  const audit = await h.audit('cards', `id,pan,cvv\nA,${card(2)},588\nB,${card(3)},123`);
  expect(auditView(audit).headline).toMatchObject({
    title: '2 rows hold a security code, a PIN or track data.',
    tone: 'exposed',
  });
});

test('a card that is done reads "Contacted" in every list, as in the window', async () => {
  await using h = await exposing([card(1)]);
  const file = `id,pan\nA,${card(1)}`;
  const { id } = await h.audit('cards', file);
  h.engine.queries.decideMany({
    id,
    on: { items: [1] },
    decision: { kind: 'done', owner: '', reason: '', until: null },
  });
  expect(await actionList(h, id)).toMatchObject([{ decision: 'Contacted, in force' }]);
  expect(h.engine.queries.search({ text: 'A' }).entries).toMatchObject([{ subject: 'card', status: 'done' }]);
  expect([...h.engine.results.activity()].map(({ detail }) => detail)).toContain('Row 1, item 1: contacted.');
  h.engine.queries.decideMany({ id, on: { items: [1] }, decision: null });
  const path = h.file('report.csv', '');
  await writeReport(h.engine, { id }, 'csv', { path, overwrite: true }, h.access.dataKey);
  expect(readFileSync(path, 'utf8')).toContain('Contacted, withdrawn');
  expect(await reportHtml(h.engine, { id })).not.toMatch(/\bdone\b/i);
});

test('security codes are not for support to erase, and a file without them has fixed that in every report', async () => {
  await using h = await exposing([card(1)]);
  const series = 'Shop';
  const first = await h.audit('cards', `id,pan,cvv\nA,${card(1)},588\nB,${card(2)},123`, { series });
  expect(await actionList(h, first.id, true)).toMatchObject([
    { action: expect.stringMatching(/^Ask the customer(?!.*Erase)/) },
  ]);

  const { id } = await h.audit('cards', `id,pan\nA,${card(1)}\nB,${card(2)}`, { series });
  expect(h.engine.results.changes(first.id, id).changes).toMatchObject([
    { label: 'A', change: 'open' },
    { label: 'B', change: 'fixed' },
  ]);
  expect(h.engine.queries.progress({ id }).fixed).toBe(h.engine.queries.confirmed({ id }).fixed.count);
  const path = h.file('year.zip', '');
  const period = { since: '2000-01-01', until: '2099-12-31' };
  await writePeriodPack(h.engine, period, { path, overwrite: true }, h.access.dataKey);
  expect(String((await zipMembers(path)).get('tasks.csv'))).toMatch(
    /The card file.*no longer held that data/,
  );
});
