import { nearlyDownloaded } from '../src/core/sources/corpus/testing/compact.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('a download shows its progress, pauses, and goes on after a restart', async ({ app, service }) => {
  const pwned = await service({ latencyMs: 20 });
  const options = { welcomed: true, env: { EXPOSURE_AUDIT_PWNED_URL: pwned.account.baseUrl } };
  const { button, text, goTo, inspect } = screenOf(app);
  await app.launch(options);
  await goTo('Settings');
  app.file('notes.txt', 'The chosen folder has files of its own.');
  await app.answerOpenDialog(app.path(''));
  await button('Download…').click();
  await expect(text(/0\.[2-9]%, about .+ left/)).toBeVisible();
  await expect(text(app.path('Pwned Passwords'))).toBeVisible();
  await inspect('corpus-downloading');
  await button('Pause').click();
  await expect(text('The download is paused.')).toBeVisible();
  expect((await app.call('settings', {})).corpusPath).toBeNull();

  await app.restart(options);
  await goTo('Settings');
  await expect(text('The download is paused.')).toBeVisible();
  const before = pwned.requests.length;
  await button('Resume').click();
  await expect.poll(() => pwned.requests.length).toBeGreaterThan(before + 100);
  expect(pwned.requests.filter(({ url }) => url === '/range/00000')).toHaveLength(1);
});

test('a finished download is put to use', async ({ app, service }) => {
  const pwned = await service();
  const { button, text, goTo, inspect } = screenOf(app);
  const folder = await nearlyDownloaded(app.path('pwned'), 2);
  await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_PWNED_URL: pwned.account.baseUrl } });
  await goTo('Settings');
  await app.answerOpenDialog(folder);
  await button('Download…').click();
  await expect(button('Update')).toBeVisible({ timeout: 60_000 });
  await expect(text(/1 in .+ look-ups/)).toBeVisible();
  expect((await app.call('settings', {})).corpusPath).toBe(folder);
  await inspect('corpus-in-use');
});
