import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { reportHtml } from '../../report/index.ts';
import { harness, type Harness } from '../../testing/harness.ts';
import { card, logins, strong, vault, verdicts } from '../../testing/inputs.ts';
import { scaledTiming } from '../http/timing.ts';
import { PARTIAL_RANGES, rangeLines, REAL_SIZE } from './testing/partial-ranges.ts';

const sha1 = (text: string) => hash('sha1', text).toUpperCase();
const pathOf = (password: string) => `/range/${sha1(password).slice(0, 5)}`;
const noAccount = (h: Harness) => ({ ...h.access, account: null });
const ranges = (h: Harness) => h.sandbox.requests.filter(({ url }) => url.startsWith('/range/'));
const itemsOf = (h: Harness, id: string) => [...h.engine.results.items(id)];

const SANDBOX = { data: { passwords: [strong(0)] } };
const MIXED = vault(
  [
    { title: 'Exposed', password: strong(0), username: 'a@firm.example' },
    { title: 'Clean', password: strong(1) },
  ],
  [{ id: 'c', type: 3, name: 'Card', card: { number: card(1) } }],
);

test('it is off until it is turned on', async () => {
  await using h = await harness();
  const audit = await h.audit('vault', MIXED, {}, noAccount(h));
  expect(audit).toMatchObject({ status: 'incomplete', stopReason: 'no-credentials' });
  expect(h.sandbox.requests).toEqual([]);
});

test('with no account it answers passwords, the rest is left out, and the preview says as much', async () => {
  await using h = await harness({ sandbox: SANDBOX });
  h.engine.queries.saveSettings({ pwned: true });
  const draft = await h.engine.open({ kind: 'vault', files: [{ path: h.file('v', MIXED) }] }, noAccount(h));
  const preview = await draft.preview({});
  expect(preview).toMatchObject({
    notSentReason: null,
    service: null,
    requests: 2,
    items: { email: { toCheck: 0, leftOut: 1 }, card: { toCheck: 0, leftOut: 1 } },
  });
  expect(h.sandbox.requests).toEqual([]);

  const audit = await draft.run({});
  expect(audit).toMatchObject({ status: 'complete', service: null, sent: preview.outgoing, demo: false });
  expect(itemsOf(h, audit.id)).toMatchObject([
    { verdict: 'exposed', source: 'pwned' },
    { kind: 'email', verdict: 'not-checked', reason: 'left-out', pending: false },
    { verdict: 'not-found', source: 'pwned' },
    { kind: 'card', verdict: 'not-checked', reason: 'left-out', pending: false },
  ]);
  for (const { notices } of [preview, audit])
    expect(notices.find(({ code }) => code === 'no-source')?.text).toMatch(
      /addresses and cards are left out/,
    );
  const html = await reportHtml(h.engine, { id: audit.id });
  expect(html).toContain('Pwned Passwords was given the first 5 hex characters');
  expect(html).not.toContain('The service was given');
});

test('a card file or an address list is never completed by leaving it all out', async () => {
  await using h = await harness();
  h.engine.queries.saveSettings({ pwned: true });
  expect((await h.audit('emails', 'a@firm.example', {}, noAccount(h))).status).toBe('incomplete');
  expect((await h.audit('cards', card(1), {}, noAccount(h))).status).toBe('incomplete');
});

test("it is sent five characters, padded, with no credentials, and what it finds is not the service's to see", async () => {
  await using h = await harness({ sandbox: SANDBOX });
  const audit = await h.audit('vault', MIXED, { pwned: true });
  expect(ranges(h).map(({ url }) => url)).toEqual([
    pathOf('password'),
    ...[0, 1].map((seed) => pathOf(strong(seed))).toSorted(),
  ]);
  for (const { headers, body } of ranges(h))
    expect([headers['add-padding'], headers.authorization, body]).toEqual(['true', undefined, '']);
  expect(JSON.stringify(h.requestsTo('/passwords'))).not.toContain(hash('sha256', strong(0)).slice(0, 10));
  expect(audit.sent).toMatchObject({
    pwnedPrefixes: 2,
    passwordPrefixes: 1,
    addressHashes: 1,
    cardPrefixes: 1,
  });
  expect(audit.items[2]).toMatchObject({ verdict: 'not-found', answeredBy: ['pwned', 'service'] });
});

test('a padding line is no match', async () => {
  const text = [...rangeLines('00000'), `${sha1(strong(0)).slice(5)}:0`].join('\r\n');
  await using h = await harness({
    sandbox: { extraRoute: ({ url }) => (url === pathOf(strong(0)) ? { status: 200, text } : undefined) },
  });
  expect(verdicts(await h.audit('vault', vault(logins(1)), { pwned: true }, noAccount(h)))).toEqual({
    'Site 1': 'not-found',
  });
});

test.for([
  { name: 'a 404', reply: { status: 404 } },
  { name: 'an empty body', reply: { status: 200, text: '' } },
  { name: 'a web page', reply: { status: 200, text: '<html>Sign in to the Wi-Fi</html>' } },
  { name: 'NTLM lines', reply: { status: 200, text: `${'A'.repeat(27)}:3` } },
  { name: 'a cached 502', reply: { status: 502, text: '' } },
])(
  '$name is no answer for that prefix, the rest go on, and resuming asks only for it and the proof',
  async ({ reply }) => {
    let isBroken = true;
    await using h = await harness({
      sandbox: {
        ...SANDBOX,
        extraRoute: ({ url }) => (isBroken && url === pathOf(strong(0)) ? reply : undefined),
      },
    });
    const first = await h.audit('vault', vault(logins(20)), { pwned: true }, noAccount(h));
    expect(first).toMatchObject({ status: 'incomplete', stopReason: 'pwned-no-answer' });
    expect(first.totals.items.password).toMatchObject({ 'not-checked': 1, 'not-found': 19 });

    isBroken = false;
    const before = ranges(h).length;
    const { totals } = await h.engine.resume(first.id, null, noAccount(h));
    expect(totals.items.password).toMatchObject({ exposed: 1, 'not-found': 19 });
    expect(ranges(h)).toHaveLength(before + 2);
  },
);

describe('ranges of real size', () => {
  const FAMOUS = ['password', '123456'];
  const whole = (url: string) => rangeLines(url.slice(-5), REAL_SIZE, [...FAMOUS, strong(0)]);
  const isFamous = (url: string) => FAMOUS.map(pathOf).includes(url);

  async function auditWith(linesFor: (url: string) => string[] | undefined) {
    const extraRoute = ({ url }: { url: string }) => {
      const lines = linesFor(url);
      return lines ? { status: 200, text: lines.join('\r\n') } : { status: 502, text: '' };
    };
    await using h = await harness({ sandbox: { extraRoute } });
    const { stopReason, totals } = await h.audit('vault', vault(logins(20)), { pwned: true }, noAccount(h));
    return { stopReason, ...totals.items.password };
  }

  test('clear what they do not list', async () => {
    expect(await auditWith(whole)).toMatchObject({ stopReason: null, exposed: 1, 'not-found': 19 });
  });

  test.for(Object.entries(PARTIAL_RANGES))('clear nothing with %s', async ([, spoil]) => {
    expect(await auditWith((url) => (isFamous(url) ? whole(url) : spoil(whole(url))))).toMatchObject({
      stopReason: 'pwned-partial',
      'not-found': 0,
    });
  });

  test.for(Object.entries(PARTIAL_RANGES).filter(([name]) => name !== 'every other line'))(
    "clear nothing when the famous passwords' too have %s",
    async ([, spoil]) => {
      const famous = (url: string) => rangeLines(url.slice(-5), 0, FAMOUS);
      expect(await auditWith((url) => [...spoil(whole(url)), ...famous(url)])).toMatchObject({
        stopReason: expect.stringMatching(/^pwned-(unconfirmed|partial)$/),
        'not-found': 0,
      });
    },
  );

  test.for([...FAMOUS, 'another'])('clear nothing when every prefix gets the range of %s', async (text) => {
    expect(await auditWith(() => whole(pathOf(text)))).toMatchObject({ 'not-checked': 20 });
  });

  test('that list no famous password still find matches', async () => {
    expect(await auditWith((url) => rangeLines(url.slice(-5), REAL_SIZE, [strong(0)]))).toMatchObject({
      stopReason: 'pwned-unconfirmed',
      exposed: 1,
      'not-checked': 19,
    });
  });

  test("are proved by the second famous password when the first one's keeps failing", async () => {
    expect(await auditWith((url) => (url === pathOf('password') ? undefined : whole(url)))).toMatchObject({
      exposed: 1,
      'not-found': 19,
    });
  });
});

test('when it is down the service alone clears nothing, until the user does without it', async () => {
  await using h = await harness({
    sandbox: { extraRoute: ({ url }) => (url.startsWith('/range/') ? { status: 404 } : undefined) },
  });
  const first = await h.audit('vault', vault(logins(2)), { pwned: true });
  expect(first.items).toMatchObject(Array(2).fill({ verdict: 'not-checked', reason: 'pwned-no-answer' }));
  expect(await h.engine.resume(first.id, null, h.access, { pwned: false })).toMatchObject({
    status: 'complete',
    sent: first.sent,
  });
});

test('offline it is sent nothing, and it finishes an audit that had no source', async () => {
  await using h = await harness({ sandbox: SANDBOX });
  const offline = await h.audit('vault', MIXED, { pwned: true, offline: true }, noAccount(h));
  const sourceless = await h.audit('vault', MIXED, {}, noAccount(h));
  expect([offline.stopReason, h.sandbox.requests]).toEqual(['offline', []]);
  const exposed = { status: 'complete', totals: { items: { password: { exposed: 1 } } } };
  expect(await h.engine.resume(offline.id, null, noAccount(h))).toMatchObject(exposed);
  expect(await h.engine.resume(sourceless.id, null, noAccount(h), { pwned: true })).toMatchObject(exposed);
});

test('a re-check asks it again, and looks up the addresses once there is an account', async () => {
  await using h = await harness();
  const first = await h.audit('vault', MIXED, { pwned: true, keep: true }, noAccount(h));
  h.sandbox.addData(SANDBOX.data);
  const second = await h.engine.recheck(first.id, h.access);
  expect(itemsOf(h, second.id).slice(0, 2)).toMatchObject([
    { verdict: 'exposed', source: 'pwned' },
    { kind: 'email', verdict: 'not-found' },
  ]);
  expect(h.engine.results.changes(first.id, second.id).counts.new).toBe(1);
});

test('a match from it is fixed only if it answered for the new password', async () => {
  await using h = await harness({ sandbox: SANDBOX });
  const withPassword = (seed: number) => vault([{ title: 'Mail', password: strong(seed) }]);
  const before = await h.audit('vault', withPassword(0), { pwned: true }, noAccount(h));
  const changeWith = async (pwned: boolean) =>
    h.engine.results.changes(before.id, (await h.audit('vault', withPassword(1), { pwned })).id);
  expect((await changeWith(true)).changes).toMatchObject([{ change: 'fixed' }]);
  expect(await changeWith(false)).toMatchObject({
    changes: [{ change: 'unknown' }],
    caveats: expect.arrayContaining([expect.stringMatching(/^Pwned Passwords/)]),
  });
});

test('the sandbox makes a demo of a new audit, and cannot finish a real one', async () => {
  await using h = await harness({ sandbox: { marked: true } });
  expect((await h.audit('vault', MIXED, { pwned: true }, noAccount(h))).demo).toBe(true);
  const { id } = await h.audit('vault', MIXED, {}, noAccount(h));
  const options = { pwned: true, timing: scaledTiming(0.1) };
  expect(await h.engine.resume(id, null, noAccount(h), options)).toMatchObject({
    demo: false,
    stopReason: 'sandbox-reply',
  });
});

test('with no source at all, a listed password is known in any letter case, and the unchecked are not to fix', async () => {
  await using h = await harness();
  const entries = [
    { title: 'Strong', password: strong(1) },
    { title: 'Listed', password: 'Password1' },
  ];
  const audit = await h.audit('vault', vault(entries), {}, noAccount(h));
  expect(verdicts(audit)).toEqual({ Strong: 'not-checked', Listed: 'dictionary' });
  expect(h.engine.results.rows(audit.id)).toMatchObject([
    { entry: { title: 'Listed' }, rank: 1 },
    { entry: { title: 'Strong' }, rank: null, verdict: 'not-checked' },
  ]);
  expect(h.engine.queries.folders({ id: audit.id })).toMatchObject([{ entries: 2, toFix: 1 }]);
});
