import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const MARKUP = '<img src=x onerror="document.title=1"><b>leak</b>';
const SOURCE_URL = 'https://forum.invalid/thread/1';
const data = {
  exposures: [
    {
      id: 'marked',
      title: MARKUP,
      category: 'Malware',
      sourceURLs: [SOURCE_URL],
      date: '2023-12-31T00:00:00Z',
    },
    { id: 'plain', title: 'shop.example', category: 'Retail Trade' },
  ],
  addresses: [
    { address: 'ann@firm.example', exposureIds: ['marked', 'withdrawn'] },
    { address: 'ben@branch.example', exposureIds: ['plain'] },
  ],
  domains: [{ domain: 'firm.example', customData: MARKUP, webhookURL: 'https://hooks.example/in/TOKEN' }],
};

test("addresses, exposures and domains show the service's text as text, and again with it stopped", async ({
  app,
  service,
}) => {
  const sandbox = await service({ data });
  await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, tab, everything, pane, goTo, inspect, unfold } = screenOf(app);
  await unfold('Paste a list instead');
  await field('Card numbers or addresses').fill(
    'Ann <ann@firm.example>\nben@branch.example\ncat@firm.example\nnot@an@address',
  );
  await button('Read the pasted text').click();
  await unfold('Options');
  await field('Exposures from').fill('2020-01-01');
  await inspect('address-preview');
  await button('Check for exposure').click();
  await everything();
  await expect(row(/cat@firm/)).toContainText(/Not found.*2020/s);
  await expect(row(/Not checked/)).toContainText('4');
  await inspect('address-result');

  await goTo('Overview');
  await tab('Domains');
  await inspect('domains-empty');
  await expect(row(/^branch\.example/)).toContainText('Unknown');
  await button('Ask the service').click();
  await expect(row(/^firm\.example/)).toContainText('hooks.example');
  expect(await app.page.content()).not.toContain('TOKEN');
  await expect(text('1 of 2 domains in your audits is not monitored.')).toBeVisible();
  await field('Domain').fill('branch.example');
  await button('Check').click();
  await expect(text('branch.example is not monitored.')).toBeVisible();
  await inspect('domains');

  async function lookAround() {
    await goTo('Overview');
    await tab('Domains');
    await expect(row(/^firm\.example/)).toContainText(MARKUP);
    await goTo('Overview');
    await tab('Exposures');
    await field('Category').selectOption('Malware');
    await expect(row(/shop\.example/)).toBeHidden();
    await expect(row(/leak/)).toContainText('2023 (day uncertain)');
    await row(/leak/).click();
    for (const words of [MARKUP, SOURCE_URL, 'ann@firm.example']) await expect(pane()).toContainText(words);
    await expect(app.page.locator('a[href], img[src="x"], b')).toHaveCount(0);
    await app.page.getByRole('region', { name: 'Series' }).getByRole('button').click();
    await everything('Domains');
    await expect(row(/branch\.example/)).toContainText('Not monitored');
  }
  await lookAround();
  await sandbox.close();
  await app.restart();
  await lookAround();

  await goTo('Overview');
  await tab('Exposures');
  await row(/leak/).click();
  await inspect('exposures');
  await goTo('Overview');
  await tab('Domains');
  await button('Ask the service').click();
  await expect(text('This is the saved list.')).toBeVisible();
  await field('Domain').fill('firm.example');
  await button('Check').click();
  await expect(app.page.getByRole('alert')).toBeVisible();
  await inspect('domains-offline');
});
