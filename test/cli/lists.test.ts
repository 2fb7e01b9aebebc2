import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { card } from '../../src/core/testing/inputs.ts';
import { workbench } from './support/workbench.ts';

test('carried text stays text in the terminal, and what is new and what changed can be exported', async () => {
  const w = await workbench({ data: { cards: [card(1)] } });
  const rows = [`ann,${card(1)},\u001b[2JGold,123`, `ben,${card(2)},Tin,456`];
  const path = w.file('cards.csv', ['customer_id,card_number,plan,cvv', ...rows].join('\n'));
  expect((await w.run(['cards', path, '--carry', 'plan,cvv'])).status).toBe(2);
  const { stdout } = await w.run(['cards', path, '--carry', 'plan']);
  expect(stdout).toMatch(/ann .*(Fix|Plan).*Gold/);
  expect(stdout).not.toContain('\u001b');

  w.sandbox.addData({ cards: [card(2)] });
  await w.run(['cards', path, '--carry', 'plan']);
  const out = ['--out', w.file('out.csv', ''), '--force'];
  expect((await w.json(['report', 'latest', '--format', 'actions', '--only-new', ...out])).value.rows).toBe(
    1,
  );
  expect(readFileSync(out[1]!, 'utf8')).toMatch(/\nben,.*,Tin\r\n$/);
  const [, first] = (await w.json(['list'])).value.audits;
  expect((await w.json(['compare', first.id, 'latest', ...out])).value.rows).toBe(2);

  await w.run(['decide', 'latest', 'false-match', '--row', '1', '--row', '2']);
  const third = (await w.run(['cards', path])).stdout;
  expect(third).toContain('Erase the security code');
  expect(third.match(/^.*Fix now/gm)).toEqual([expect.stringContaining('The card file')]);
  expect(third).not.toMatch(/Ask the customer|No action/);
  for (const hint of [/compare \w+ \w+/, /--only-new/, /previous audit carried plan/])
    expect(third).toMatch(hint);
});
