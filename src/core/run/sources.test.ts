import { hash } from 'node:crypto';
import { rmSync, statSync, truncateSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { SOURCE_NAMES } from '../../shared/source-use.ts';
import { reportHtml } from '../report/index.ts';
import { writeCorpus } from '../sources/corpus/testing/write-corpus.ts';
import { SOURCES } from '../sources/index.ts';
import { openDatabase } from '../store/database.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, logins, strong, vault, verdicts } from '../testing/inputs.ts';

beforeAll(() => {
  Object.assign(SOURCE_NAMES, { own: 'Our own source' });
  return () => void Reflect.deleteProperty(SOURCE_NAMES, 'own');
});

const sha1 = (text: string) => hash('sha1', text);
const itemsOf = (h: Harness, id: string) => [...h.engine.results.items(id)];

/** A remote source that knows the first password, and fails while it is down. */
function ownSource() {
  const state = { isDown: false };
  const source = {
    id: 'own',
    takes: { password: 'Passwords went to a source of our own.', card: 'So did cards.' },
    isChosen: () => true,
    forecast: ({ password, card }) => ({ outgoing: {}, requests: password.length + card.length }),
    open: async () => ({
      location: 'own.example',
      async ask(lookups, answers) {
        if (state.isDown) return { password: 'unreachable', card: 'unreachable' };
        for (const password of lookups.password)
          answers.answer(
            password,
            password.readings[0].sha1 === sha1(strong(0)) ? { verdict: 'exposed' } : undefined,
          );
        for (const group of lookups.card) answers.answer(group);
        return {};
      },
    }),
  };
  return { state, sources: SOURCES.toSpliced(-1, 0, source) };
}

describe('a source that the run has never heard of', () => {
  test('is previewed, asked in its turn, credited and described', async () => {
    await using h = await harness({
      sources: ownSource().sources,
      sandbox: { data: { passwords: [strong(1)] } },
    });
    const draft = await h.engine.open(
      { kind: 'vault', files: [{ path: h.file('v', vault(logins(3))) }] },
      h.access,
    );
    expect((await draft.preview({})).sources).toContainEqual({
      id: 'own',
      location: 'own.example',
      requests: 3,
    });

    const audit = await draft.run({});
    expect(itemsOf(h, audit.id)).toMatchObject([
      { verdict: 'exposed', source: 'own', answeredBy: ['own'] },
      { verdict: 'exposed', source: 'service', answeredBy: ['own', 'service'] },
      { verdict: 'not-found', source: 'service', answeredBy: ['own', 'service'] },
    ]);
    expect(audit.sent.passwordPrefixes).toBe(2);
    const html = await reportHtml(h.engine, { id: audit.id });
    expect(html).toContain('Passwords went to a source of our own.');
    expect(html).not.toContain('So did cards.');
  });

  test('clears nothing while it is down, and the others are not asked twice', async () => {
    const { state, sources } = ownSource();
    const data = { passwords: [strong(1), { password: strong(2), revealedInExposure: false }] };
    await using h = await harness({ sources, sandbox: { data } });
    state.isDown = true;
    const first = await h.audit('vault', vault(logins(4)));
    expect(first).toMatchObject({ status: 'incomplete', stopReason: 'unreachable' });
    expect(first.items.map(({ verdict, pending }) => [verdict, pending])).toEqual([
      ['not-checked', true],
      ['exposed', false],
      ['dictionary', true],
      ['not-checked', true],
    ]);

    state.isDown = false;
    const finished = await h.engine.resume(first.id, null, h.access);
    expect(finished).toMatchObject({ status: 'complete', sent: first.sent });
    expect(itemsOf(h, first.id).map(({ verdict, source }) => `${verdict} ${source}`)).toEqual([
      'exposed own',
      'exposed service',
      'dictionary service',
      'not-found own',
    ]);
  });

  test('must answer for cards too', async () => {
    const { state, sources } = ownSource();
    await using h = await harness({ sources, sandbox: { data: { cards: [card(1)] } } });
    const content = `id,card_number\na,${card(1)}\nb,${card(2)}`;
    state.isDown = true;
    const first = await h.audit('cards', content);
    expect(verdicts(first)).toEqual({ a: 'exposed', b: 'not-checked' });
    state.isDown = false;
    await h.engine.resume(first.id, { files: [{ path: h.file('cards', content) }] }, h.access);
    expect(itemsOf(h, first.id)[1]).toMatchObject({ verdict: 'not-found', answeredBy: ['own', 'service'] });
  });
});

describe('a corpus', () => {
  function corpus(h: Harness, name: string, passwords: string[] = [], { cut = false } = {}) {
    const path = h.file(name, '');
    writeCorpus(path, { hashes: 20_000, passwords });
    if (cut) truncateSync(path, Math.floor(statSync(path).size / 2));
    return path;
  }

  test('is not credited with the answers of the one before it', async () => {
    await using h = await harness();
    const corpusPath = corpus(h, 'half.txt', [], { cut: true });
    const first = await h.audit('vault', vault(logins(20)), { corpusPath, offline: true });
    expect(first.stopReason).toBe('corpus-gap');
    const options = { corpusPath: corpus(h, 'whole.txt'), offline: true };
    const audit = await h.engine.resume(first.id, null, h.access, options);
    expect(audit).toMatchObject({ status: 'complete', corpus: { name: 'half.txt' } });
    expect(audit.notices.map(({ code }) => code)).toContain('corpus-changed');
    expect(await reportHtml(h.engine, { id: audit.id })).toMatch(
      /half\.txt, about [\d,]+ hashes; then whole\.txt/,
    );
  });

  test('with a gap keeps its passwords pending, until it is turned off', async () => {
    await using h = await harness();
    const corpusPath = corpus(h, 'half.txt', [], { cut: true });
    const first = await h.audit('vault', vault(logins(20)), { corpusPath });
    expect(first).toMatchObject({ status: 'incomplete', stopReason: 'corpus-gap' });
    expect((await h.engine.resume(first.id, null, h.access)).status).toBe('incomplete');
    expect(await h.engine.resume(first.id, null, h.access, { corpusPath: null })).toMatchObject({
      status: 'complete',
      sent: first.sent,
    });
  });

  test('too small to clear anything still finds its passwords, and holds up no other source', async () => {
    await using h = await harness();
    const corpusPath = h.file('tiny.txt', `${sha1(strong(0)).toUpperCase()}:5\n`);
    const audit = await h.audit('vault', vault(logins(2)), { corpusPath });
    expect(audit.items).toMatchObject([{ verdict: 'exposed', source: 'corpus' }, { verdict: 'not-found' }]);
    expect((await h.audit('vault', vault(logins(2)), { corpusPath, offline: true })).stopReason).toBe(
      'corpus-gap',
    );
  });

  test('cannot finish, alone, an audit that chose the service too', async () => {
    await using h = await harness({ sandbox: { faults: { forbid: ['passwords'] } } });
    const corpusPath = corpus(h, 'whole.txt');
    const { id } = await h.audit('vault', vault(logins(2)), { corpusPath });
    const signedOut = { ...h.access, account: null };
    expect((await h.engine.resume(id, null, h.access, { offline: true })).stopReason).toBe('offline');
    expect((await h.engine.resume(id, null, signedOut)).stopReason).toBe('no-credentials');

    // Its answers are saved, so it need not be there any more.
    rmSync(corpusPath);
    h.sandbox.setFaults({});
    expect((await h.engine.resume(id, null, h.access)).status).toBe('complete');
    expect(itemsOf(h, id)[0]).toMatchObject({ verdict: 'not-found', answeredBy: ['corpus', 'service'] });
  });

  test('that an audit was given is used again by its re-check', async () => {
    await using h = await harness();
    const corpusPath = corpus(h, 'whole.txt', [strong(0)]);
    const { id } = await h.audit('vault', vault(logins(2)), { corpusPath, keep: true });
    const again = await h.engine.recheck(id, h.access);
    expect(itemsOf(h, again.id)).toMatchObject([
      { verdict: 'exposed', source: 'corpus' },
      { verdict: 'not-found' },
    ]);
    expect((await h.engine.recheck(id, { ...h.access, account: null })).stopReason).toBe('no-credentials');
  });
});

test('a seal of a later version is refused by name', async () => {
  await using h = await harness();
  const { id } = await h.audit('vault', vault(logins(1)), { offline: true });
  const db = openDatabase(h.folder, DATABASE_KEY);
  db.exec('UPDATE sealed_lookups SET version = version + 1');
  db.close();
  await expect(h.engine.resume(id, null, h.access)).rejects.toMatchObject({ code: 'seal-newer' });
});
