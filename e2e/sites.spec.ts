import { breach, inventedLists, startMirror } from '../src/core/sites/testing/lists.ts';
import { strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const VAULT = vault(
  [['Forum', '2011-02-03'], ['Club'], ['Code'], ['Shop', '2018-02-03']].map(([title = '', changedAt]) => ({
    title,
    username: 'ann',
    password: strong(title),
    url: `https://${title.toLowerCase()}.example`,
    changedAt,
  })),
);
const LISTED = {
  breaches: [
    breach('Quill <b>Forum</b>', 'forum.example', '2020-05-14'),
    breach('Tarn Club', 'club.example', '2016-07-01'),
  ],
  '2fa': { 'forum.example': { methods: ['totp'] }, 'code.example': { methods: ['totp'] } },
  passkeys: { 'code.example': { passwordless: 'allowed' } },
  'change-password-URLs': { 'forum.example': 'https://id.quill.example/password' },
};

test('the offer of free checks brings breached sites, suggestions and listed pages', async ({
  app,
  service,
}) => {
  const { account } = await service({});
  await using mirror = await startMirror(inventedLists(LISTED));
  const env = { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl, EXPOSURE_AUDIT_SITES_URL: mirror.url };
  const page = await app.launch({ welcomed: true, env });
  const { button, text, row, everything, filter, pane, goTo, inspect } = screenOf(app);
  await app.answerOpenDialog(app.file('vault.json', VAULT));
  await button('Choose a file…').click();
  await expect(text(/are fetched whole/)).toBeVisible();
  expect(mirror.requests).toEqual([]);
  await button('Check with Pwned Passwords').click();

  await expect(row(/Forum/)).toContainText('Fix this week');
  await expect(row(/Club/)).toContainText('Review');
  await row(/Forum/).click();
  await expect(pane()).toContainText('breach of the site: Quill <b>Forum</b>, 14 May 2020.');
  await expect(pane()).toContainText(/none saved here.*2FA Directory/s);
  await inspect('site-breached');
  await button('Change password…').click();
  await expect(page.getByRole('dialog')).toContainText('id.quill.example');
  await inspect('listed-page');
  await button('Open in the browser').click();
  await expect.poll(async () => (await app.observed()).opened).toEqual(['https://id.quill.example/password']);

  await button('2 Suggestions').click();
  await filter('Suggestion', 'passkey');
  await expect(row(/Forum/)).toBeHidden();
  await row(/Code/).click();
  await expect(button('Dismiss the suggestion: Passkey')).toBeVisible();
  await inspect('suggestions');
  await button('Dismiss the suggestion: Passkey').click();
  await expect(row(/Code/)).toBeHidden();

  await everything('Exposures');
  await row(/Quill/).click();
  await expect(pane()).toContainText(/haveibeenpwned.com.*1 password of yours.*Forum/s);
  await inspect('listed-breach');

  mirror.files.breaches = inventedLists({
    breaches: [...LISTED.breaches, breach('Reed', 'shop.example', '2021-03-04')],
  }).breaches;
  mirror.files.passkeys = '{}';
  await goTo('Settings');
  await button('Fetch them now').click();
  await expect(text(/implausibly short.*last good copy is kept/)).toBeVisible();
  await inspect('site-lists');
  expect((await app.call('tasks', {})).map(({ label }) => label)).toEqual(['Forum', 'Shop', 'Club']);
  await button('Remove the lists').click();
  await expect(button('Fetch the lists')).toBeVisible();
  expect(mirror.requests).toHaveLength(10);
});
