import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { stableKey } from '../store/marks.ts';
import { decryptedDatabase, openTestDatabase } from '../testing/database.ts';
import type { Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';
import { ACCEPTED, DONE, serving, statuses } from '../testing/tasks.ts';

const QUILL = 'quillon@firm.example';
const OTHER = 'aquillon@firm.example.org';
const holds = (h: Harness, text: string | Buffer) => decryptedDatabase(h.folder).includes(text);
const figures = (h: Harness) => ({
  audits: h.engine.queries
    .listAudits({})
    .map(({ totals, id }) => [totals, [...h.engine.results.items(id)].map(({ verdict }) => verdict)]),
  series: h.engine.queries.overview({}).series,
});

/** In each form that is stored. */
function fingerprintsOf(h: Harness, label: string) {
  using db = openTestDatabase(h.folder);
  const all = db.prepare('SELECT fingerprint FROM items WHERE label = ?').pluck().all(label) as Buffer[];
  expect(all.length).toBeGreaterThan(0);
  return all.flatMap((bytes) => [bytes, bytes.toString('hex').slice(0, 22)]);
}

async function firm() {
  const h = await serving({ passwords: [1, 2].map(strong), addresses: [QUILL, 'bo@firm.example'] });
  const entries = [
    {
      title: 'Inkwell portal',
      username: 'Quillon@Firm.example',
      password: strong(1),
      url: 'https://inkwell.example',
    },
    { title: 'Bank', username: 'bo@firm.example', password: strong(2), folder: 'Finance' },
  ];
  const { id } = await h.audit('vault', vault(entries), { series: 'Firm', keep: true });
  h.engine.queries.setMarks({
    id,
    target: { folder: 'Finance' },
    marks: { owner: `Quillon Marsh <${QUILL}>`, critical: true },
  });
  h.engine.queries.decideMany({
    id,
    on: { items: [1] },
    decision: { ...ACCEPTED, reason: 'Marsh is on leave' },
  });
  h.engine.queries.decideMany({ id, on: { items: [3] }, decision: { ...ACCEPTED, owner: QUILL } });
  await h.engine.recheck(id, h.access);
  await h.audit('emails', `${QUILL}\nbo@firm.example`, { series: 'People', keep: true });
  await h.audit('emails', hash('sha256', QUILL), { series: 'Hashes' });
  return h;
}

test('a dry run counts what names a person, and changes nothing', async () => {
  await using h = await firm();
  expect(await h.erase({ text: ` ${QUILL.toUpperCase()}`, dryRun: true })).toEqual({
    series: ['Firm', 'Hashes', 'People'],
    audits: 4,
    entries: 2,
    addresses: 4,
    cards: 0,
    tasks: 4,
    ownerships: 2,
    mentions: 0,
  });
  expect(holds(h, 'Inkwell')).toBe(true);
  expect((await h.erase({ text: 'nobody@firm.example' })).series).toEqual([]);
});

test('an address goes from every page, with all that could test a guess at it, and the figures stay', async () => {
  await using h = await firm();
  const before = figures(h);
  const digest = hash('sha256', QUILL);
  const traces = [
    'uillon',
    'nkwell',
    'Marsh',
    digest,
    stableKey('email', digest),
    ...fingerprintsOf(h, QUILL),
    ...fingerprintsOf(h, 'Inkwell portal'),
  ];
  expect(traces.filter((trace) => holds(h, trace)).length).toBeGreaterThan(8);
  await h.erase({ text: QUILL });

  expect(traces.filter((trace) => holds(h, trace))).toEqual([]);
  expect(figures(h)).toEqual(before);
  expect(statuses(h, 'Firm')).toEqual({ Erased: 'decided', Bank: 'decided' });
  expect(h.engine.queries.folders({ id: before.series[0]!.latest })).toContainEqual(
    expect.objectContaining({ folder: 'Finance', marks: { owner: null, critical: true, inScope: null } }),
  );
  expect([...h.engine.results.activity()].at(-1)!.detail).toMatch(/^A person was erased: 2 entries/);
  expect(h.engine.queries.activityChain({}).brokenAt).toBeNull();
});

test('nothing of theirs is looked up again or comes back in a replay, and later decisions can be undone', async () => {
  await using h = await firm();
  const { queries } = h.engine;
  await h.erase({ text: QUILL });
  const people = queries.overview({}).series[2]!.latest;
  queries.undoDecisions(queries.decideMany({ id: people, on: { view: {} }, decision: DONE }));
  expect(statuses(h, 'People')).toEqual({ Erased: 'open', 'bo@firm.example': 'open' });

  const sent = h.sandbox.requests.length;
  expect(await h.engine.recheckAll(h.access)).toMatchObject([
    { status: 'complete', new: [] },
    { status: 'complete', new: [] },
  ]);
  const asked = JSON.stringify(h.sandbox.requests.slice(sent));
  expect(asked).toContain(hash('sha256', 'bo@firm.example'));
  for (const secret of [QUILL, strong(1)]) expect(asked).not.toContain(hash('sha256', secret).slice(0, 10));
  queries.deleteAudit({ id: queries.listAudits({}).at(-1)!.id });
  expect(Object.keys(statuses(h, 'Firm')).sort()).toEqual(['Bank', 'Row 1']);
  expect(holds(h, 'uillon')).toBe(false);
});

test('a longer address that holds theirs is someone else', async () => {
  await using h = await serving({});
  await h.audit('vault', vault([{ title: OTHER, username: OTHER, password: strong(1) }]));
  expect((await h.erase({ text: QUILL })).series).toEqual([]);
});

test.each(['CUS_QUILL', 'tok_quill', QUILL])(
  "a customer goes by %s, from every file, and the others' cards stay",
  async (text) => {
    await using h = await serving({ cards: [card(1), card(2)] });
    const rows = `customer_id,token,card_number,email\ncus_quill,tok_quill,${card(1)},${QUILL}\ncus_bo,tok_bo,${card(2)},bo@firm.example`;
    const files = [{ path: h.file('cards.csv', rows) }];
    await (
      await h.engine.open({ kind: 'cards', files, columns: { carry: ['email'] } }, h.access)
    ).run({ series: 'Shop' });
    await h.audit('cards', [card(1), card(2)].join('\n'), { series: 'Bare' });
    const before = figures(h);
    const traces = ['quill', ...fingerprintsOf(h, 'cus_quill')];
    expect(await h.erase({ text })).toMatchObject({ cards: 2, tasks: 2 });

    expect(traces.filter((trace) => holds(h, trace))).toEqual([]);
    expect(figures(h)).toEqual(before);
    expect([...h.engine.results.items(before.series[1]!.latest)]).toMatchObject([
      { label: 'Row 1', verdict: 'exposed', card: { last4: '', reference: '' }, carried: {} },
      { label: 'cus_bo', card: { last4: card(2).slice(-4) }, carried: { email: 'bo@firm.example' } },
    ]);
  },
);

const carrying = async (h: Harness, kind, rows: string, carry: string[], choices = {}) =>
  (
    await h.engine.open({ kind, files: [{ path: h.file('list.csv', rows) }], columns: { carry } }, h.access)
  ).run(choices);

test('a customer goes from a file that has only their second ID, and from notes on others', async () => {
  await using h = await serving({ cards: [card(1), card(2), card(3)] });
  const rows = [`CUS-777,tok_quill,${card(1)}`, `CUS-7770,tok_bo,${card(2)}`, `CUS-777_2,tok_cy,${card(3)}`];
  const { id } = await h.audit('cards', ['customer_id,token,card_number', ...rows].join('\n'), {
    name: 'CUS-777.csv',
  });
  h.engine.queries.decideMany({
    id,
    on: { items: [2] },
    decision: { ...ACCEPTED, reason: 'Lives with cus-777.' },
  });
  await h.audit('cards', ['token,card_number', ...rows.map((row) => row.replace(/.*?,/, ''))].join('\n'), {
    series: 'Tokens',
  });
  expect(await h.erase({ text: 'CUS-777' })).toMatchObject({ cards: 2, tasks: 2 });

  expect(['quill', 'cus-777.', 'CUS-777.', 'CUS-777"'].filter((trace) => holds(h, trace))).toEqual([]);
  expect([...h.engine.results.items(id)][1]!.decision?.reason).toBe('Lives with (erased).');
  expect(Object.keys(statuses(h)).sort()).toEqual(['CUS-7770', 'CUS-777_2', 'Erased', 'tok_bo', 'tok_cy']);
});

test("nothing else that holds their ID's text is touched", async () => {
  await using h = await serving({ cards: [1, 2, 3].map((one) => card(one)), passwords: [strong(1)] });
  const street = 'Acme Ltd\n1001 Main Street';
  const rows = `customer_id,card_number,street\nN1001,${card(1)},\nN1001/B,${card(2)},"${street}"\nEU:N1001,${card(3)},`;
  const { id } = await carrying(h, 'cards', rows, ['street']);
  h.engine.queries.decideMany({ id, on: { items: [2] }, decision: { ...ACCEPTED, reason: street } });
  await h.audit('vault', vault([{ title: 'Router N1001', password: strong(1) }]));
  await h.erase({ text: 'N1001' });
  expect(Object.keys(statuses(h)).sort()).toEqual(['EU:N1001', 'Erased', 'N1001/B', 'Router N1001']);
  expect([...h.engine.results.items(id)][1]).toMatchObject({
    carried: { street },
    decision: { reason: street },
  });
});

test("an address goes from a note's second line", async () => {
  await using h = await serving({ passwords: [strong(1)] });
  const { id } = await h.audit('vault', vault([{ title: 'Bank', password: strong(1) }]));
  h.engine.queries.decideMany({ id, on: { items: [1] }, decision: { ...ACCEPTED, reason: `Ask\n${QUILL}` } });
  await h.erase({ text: QUILL });
  expect(holds(h, 'quillon')).toBe(false);
});

test('a customer whom they referred keeps their own ID and task', async () => {
  await using h = await serving({ cards: [card(1), card(2)] });
  const rows = `customer_id,card_number,referred_by,Customer email\ncus_quill,${card(1)},,${QUILL}\ncus_bo,${card(2)},${QUILL},`;
  await carrying(h, 'cards', rows, ['referred_by', 'Customer email']);
  expect(h.engine.queries.person({ text: QUILL }).total).toBe(1);
  expect(await h.erase({ text: QUILL })).toMatchObject({ cards: 1, mentions: 1 });
  expect([statuses(h), holds(h, 'quill')]).toEqual([{ Erased: 'open', cus_bo: 'open' }, false]);
});

test("a re-check does not bring them back from another row's sealed columns", async () => {
  await using h = await serving({});
  const rows = `email,manager\nbo@firm.example,${QUILL}\ncy@firm.example,bo@firm.example`;
  const { id } = await carrying(h, 'emails', rows, ['manager'], { keep: true });
  expect(await h.erase({ text: QUILL })).toMatchObject({ audits: 1, mentions: 1 });

  h.sandbox.addData({ addresses: ['bo@firm.example', 'cy@firm.example'] });
  const again = await h.engine.recheck(id, h.access);
  const managers = [...h.engine.results.items(again.id)].map(({ label, carried }) => [
    label,
    carried.manager,
  ]);
  expect(Object.fromEntries(managers)).toMatchObject({
    'bo@firm.example': '(erased)',
    'cy@firm.example': 'bo@firm.example',
  });
  expect(holds(h, 'quill')).toBe(false);
});

test("an owner's plain name goes too, though no audit holds them", async () => {
  await using h = await serving({});
  const { id } = await h.audit('vault', vault([{ title: 'Bank', password: strong(1) }]));
  h.engine.queries.setMarks({ id, target: { row: 1 }, marks: { owner: 'Quillon Marsh' } });
  h.engine.queries.deleteAudit({ id });
  expect((await h.erase({ text: 'quillon marsh' })).ownerships).toBe(1);
  expect(holds(h, 'Quillon')).toBe(false);
});
