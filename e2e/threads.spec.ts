import { writeFileSync } from 'node:fs';
import { card, logins, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';

test('an audit’s process starts its threads, for inputs that are large enough to need them', async ({
  app,
  service,
}) => {
  const { account } = await service();
  await app.launch({ welcomed: true, account });
  const [vaultPath, cardsPath] = [app.path('vault.json'), app.path('cards.csv')];
  writeFileSync(
    vaultPath,
    vault(logins(600).map((login, index) => ({ ...login, password: `monkey${index}` }))),
  );
  writeFileSync(
    cardsPath,
    ['card_number', ...Array.from({ length: 25_000 }, (_, row) => card(row))].join('\n'),
  );

  for (const offline of [true, false]) {
    const passwords = await app.audit('vault', [vaultPath], { offline });
    expect(passwords.totals).toMatchObject({ unscored: 0, findings: { weak: 600 } });
  }
  const cards = await app.audit('cards', [cardsPath], { offline: true });
  expect(cards.totals).toMatchObject({ entries: 25_000, pending: 25_000 });
});
