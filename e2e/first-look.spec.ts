import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('the samples fill the overview, show a domain that is not monitored, and can be removed', async ({
  app,
}) => {
  await app.launch();
  const { button, text, row, tab, inspect } = screenOf(app);
  await button('Try with sample data').press('Enter');
  await expect(button(/Look at \d+ new match/)).toBeVisible({ timeout: 60_000 });
  await expect(row(/Head office vault/)).toContainText('Demo');
  await expect(row(/Head office vault/)).toContainText('10 passwords');
  await expect(text(/^10 passwords, \d+ addresses and \d+ cards are exposed\.$/)).toBeVisible();
  await expect(
    app.page.getByRole('navigation').getByRole('button', { name: /^Head office.* \d+ open tasks$/ }),
  ).toBeVisible();
  await inspect('samples');

  await tab('Domains');
  await expect(text('1 of 3 domains in your audits is not monitored.')).toBeVisible();
  await expect(row(/^larkfieldshop\.example/)).toContainText('Not monitored');
  await inspect('sample-domains');

  await tab('Summary');
  await button('Remove the samples').press('Enter');
  await expect(text('No audits yet')).toBeVisible();
  await expect(app.page.getByRole('tab')).toHaveCount(0);
  await expect(app.page.getByRole('navigation').getByRole('button')).toHaveText([
    /Workspace/,
    'Overview',
    'New audit',
    'Reports',
    'Settings',
    'Help',
  ]);
  await inspect('overview-empty');
});

test('a newcomer looks round before any audit', async ({ app }) => {
  const page = await app.launch({ welcomed: true });
  const { button, field, text, tab, goTo, inspect } = screenOf(app);

  await test.step('with no audit yet, each screen says what to do', async () => {
    await goTo('Reports');
    for (const [screen, words] of [
      ['Make a report', 'There is nothing to report on yet'],
      ['Activity log', 'Nothing has happened yet'],
    ] as const) {
      await tab(screen);
      await expect(text(words)).toBeVisible();
      await inspect(`empty-${screen.toLowerCase()}`);
    }
  });

  await test.step("the sign-in form offers Enzoic's address", async () => {
    await goTo('Settings');
    await expect(text('No source is on')).toBeVisible();
    await inspect('settings-sources');
    await button('Sign in…').click();
    await button('Use Enzoic').click();
    await expect(field('Service address')).toHaveValue('https://api.enzoic.com');
    await expect(text('not affiliated')).toBeVisible();
    await inspect('enzoic');
    await button('Close').click();
    await tab('Audits');
    await inspect('settings-audits');
  });

  await test.step('Help shows the guides with their pictures, searches them, and follows links by keyboard', async () => {
    await expect(page.locator('h1')).toBeVisible();
    await app.menu('help');
    const guide = page.getByRole('article');
    const picture = guide.getByRole('img').first();
    await expect
      .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth))
      .toBeGreaterThan(0);
    await inspect('help');

    await guide.getByRole('button').first().press('Enter');
    await expect(guide.locator(':is(h2, h3, h4):focus')).toBeInViewport();
    await field('Search the guides').fill('apt-get');
    await button('Installing').press('Enter');
    await expect(guide.getByRole('heading', { name: 'Installing' })).toBeFocused();
    await expect(page.locator('a[href]')).toHaveCount(0);
    await inspect('help-reference');
    await field('Search the guides').fill('zzzz');
    await expect(text('No guide has those words.')).toBeVisible();
  });
});
