import { expect, test } from 'vitest';
import { writeCorpus } from '../../src/core/sources/corpus/testing/write-corpus.ts';
import { logins, strong, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { NO_ACCOUNT, workbench } from './support/workbench.ts';

const ANSWERS = { 'Site 1': 'exposed', 'Site 2': 'not-found' };

test('a local corpus completes an offline audit, from the flag or the settings', async () => {
  const w = await workbench();
  const corpus = w.file('corpus.txt', '');
  writeCorpus(corpus, { hashes: 20_000, passwords: [strong(0)] });
  const args = ['vault', w.file('v.json', vault(logins(2))), '--offline'];
  const flagged = await w.json([...args, '--corpus', corpus]);
  expect(flagged.status).toBe(1);
  expect(verdicts(flagged.value)).toEqual(ANSWERS);

  expect((await w.run(['settings', '--corpus', args[1]])).status).toBe(2);
  expect((await w.json(['settings', '--corpus', corpus])).value.corpusPath).toBe(corpus);
  expect(verdicts((await w.json(args)).value)).toEqual(ANSWERS);
  expect((await w.run([...args, '--no-corpus'])).status).toBe(3);
  expect(w.sandbox.requests).toEqual([]);
});

test('Pwned Passwords answers with no account, from the flag or the settings', async () => {
  const w = await workbench({ data: { passwords: [strong(0)] } });
  const args = ['vault', w.file('v.json', vault(logins(2)))];
  const env = NO_ACCOUNT;
  const unanswered = await w.run(args, { env });
  expect([unanswered.status, w.sandbox.requests]).toEqual([3, []]);
  expect(unanswered.stdout).toMatch(/resume \w+ --pwned/);
  const resumed = await w.json(['resume', 'latest', '--pwned'], { env });
  expect([resumed.status, verdicts(resumed.value)]).toEqual([1, ANSWERS]);

  expect((await w.json(['settings', '--pwned'])).value.pwned).toBe(true);
  expect((await w.json(args, { env })).value).toMatchObject({
    status: 'complete',
    sent: { pwnedPrefixes: 2 },
  });
  expect((await w.run([...args, '--no-pwned'], { env })).status).toBe(3);
});

test('a password that the service found stays exposed when only Pwned Passwords is asked', async () => {
  const [w, unaware] = [await workbench({ data: { passwords: [strong(0)] } }), await workbench()];
  const path = w.file('v.json', vault(logins(2)));
  const first = (await w.json(['vault', path])).value;
  expect(first.items[0]).not.toHaveProperty('foundAt');

  const env = { ...NO_ACCOUNT, EXPOSURE_AUDIT_PWNED_URL: unaware.sandbox.account.baseUrl };
  const { status, value } = await w.json(['vault', path, '--pwned'], { env });
  expect([status, verdicts(value)]).toEqual([1, ANSWERS]);
  expect(value.items[0]).toMatchObject({ source: 'service', foundAt: first.startedAt });
  expect(value.fixList).toMatchObject([{ label: 'Site 1', status: 'open', reasons: ['exposed'] }]);
});
