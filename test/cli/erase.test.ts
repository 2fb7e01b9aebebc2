import { expect, test } from 'vitest';
import { decryptedDatabase } from '../../src/core/testing/database.ts';
import { card, logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { BEYOND_ERASURE } from '../../src/shared/erasure.ts';
import { unwrapped, workbench, type Workbench } from './support/workbench.ts';

const ADDRESS = 'ottoline@thistledown.example';
const isStored = (w: Workbench, text: string) =>
  decryptedDatabase(w.home, w.env.EXPOSURE_AUDIT_DATA_KEY).includes(text);

test('a person is erased from every series, after a dry run that changes nothing', async () => {
  const w = await workbench({ data: { passwords: [strong(0)], addresses: [ADDRESS] } });
  const [first, second] = logins(2);
  await w.run(['vault', w.file('office.json', vault([{ ...first, username: ADDRESS }, second])), '--keep']);
  const list = (await w.json(['emails', w.file('staff.txt', `${ADDRESS}\nbo@firm.example\n`)])).value;

  const dry = await w.json(['erase', ADDRESS, '--dry-run']);
  expect(dry).toMatchObject({ status: 0, value: { dryRun: true, audits: 2, entries: 1, addresses: 2 } });
  expect(isStored(w, ADDRESS)).toBe(true);

  const erased = await w.run(['erase', ADDRESS.toUpperCase()]);
  expect([erased.status, unwrapped(erased.stdout)]).toEqual([0, expect.stringContaining(BEYOND_ERASURE)]);
  expect((erased.stdout + erased.stderr).toLowerCase()).not.toContain('ottoline');
  expect([isStored(w, 'ottoline'), isStored(w, 'bo@firm.example')]).toEqual([false, true]);
  expect((await w.json(['show', list.id])).value.totals).toEqual(list.totals);
  expect((await w.json(['erase', ADDRESS])).value.error.code).toBe('person-not-found');
});

test("a customer is erased by the merchant's whole ID, and a part of one is refused", async () => {
  const w = await workbench({ data: { cards: [card(1)] } });
  await w.run([
    'cards',
    w.file('c.csv', `customer_id,card_number\ncus_ottoline,${card(1)}\ncus_bo,${card(2)}\n`),
  ]);
  expect(await w.json(['erase', 'cus_'])).toMatchObject({
    status: 2,
    value: { error: { code: 'person-not-found' } },
  });
  expect((await w.json(['erase', ' '])).value.error.code).toBe('usage');
  expect((await w.json(['erase', 'cus_ottoline'])).value).toMatchObject({
    dryRun: false,
    cards: 1,
    tasks: 1,
  });
  expect([isStored(w, 'cus_ottoline'), isStored(w, 'cus_bo')]).toEqual([false, true]);
});
