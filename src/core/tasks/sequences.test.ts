// What one audit found outlasts the audits that saw less.
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import type { Harness } from '../testing/harness.ts';
import { card, logins, strong, vault, verdicts } from '../testing/inputs.ts';
import { ACCEPTED, DONE, eventsOf, serving, statuses, taskOf } from '../testing/tasks.ts';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const staff = range(200).map((index) => `user${index}@firm.example`);
const cardRows = (serials: number[]) =>
  ['customer_id,card_number', ...serials.map((one) => `cus_${one},${card(one)}`)].join('\n');
const overview = (h: Harness) => h.engine.queries.overview({});
const bank = (seed: number, others = {}) => vault([{ title: 'Bank', password: strong(seed), ...others }]);

describe('a spot check', () => {
  test.each([
    { kind: 'emails', whole: staff.join('\n'), part: staff[150]!, open: 30 },
    { kind: 'vault', whole: vault(logins(40)), part: vault(logins(40).slice(20, 22)), open: 5 },
    { kind: 'cards', whole: cardRows(range(50)), part: cardRows([30, 31]), open: 5 },
  ] as const)(
    'of $kind takes nothing away, unless it is said to be whole',
    async ({ kind, whole, part, open }) => {
      await using h = await serving({
        addresses: staff.slice(0, 30),
        passwords: range(5).map(strong),
        cards: range(5).map((one) => card(one)),
      });
      await h.audit(kind, whole);
      const draft = await h.engine.open({ kind, files: [{ path: h.file('part', part) }] }, h.access);
      expect(await draft.preview({})).toMatchObject({ extent: 'partial', joinedBy: 'contents' });
      const spot = await h.audit(kind, part);
      expect(spot).toMatchObject({ extent: 'partial', needsAction: false });
      expect(spot.notices[0]!.code).toBe('spot-check');
      expect(h.engine.queries.tasks({})).toHaveLength(open);
      expect(h.engine.queries.progress({ id: spot.id }).open).toBe(open);
      expect(Object.values(overview(h).series[0]!.open).reduce((sum, count) => sum + count)).toBe(open);

      await h.audit(kind, part, { whole: true });
      expect(h.engine.queries.tasks({})).toEqual([]);
      expect(h.engine.queries.tasks({ status: 'gone' })).toHaveLength(open);
    },
  );

  test('opens and fixes the tasks of its own rows, and re-checks cover both files', async () => {
    await using h = await serving({ passwords: [0, 1, 100].map(strong) });
    await h.audit('vault', vault(logins(20)), { keep: true, series: 'Firm' });
    const changed = [
      { title: 'Site 1', password: strong(50) },
      { title: 'Site 5', password: strong(100) },
    ];
    await h.audit('vault', vault(changed), { keep: true, series: 'Firm' });
    const after = { 'Site 1': 'fixed', 'Site 2': 'open', 'Site 5': 'open' };
    expect(statuses(h)).toEqual(after);

    // The whole file's password of Site 5 is no longer in use, so its exposure is no news.
    h.sandbox.addData({ passwords: [4, 10, 50].map(strong) });
    const [round] = await h.engine.recheckAll(h.access);
    expect(round!.new.map(({ label }) => label).sort()).toEqual(['Site 1', 'Site 11']);
    expect(statuses(h)).toEqual({ ...after, 'Site 1': 'open', 'Site 11': 'open' });
    expect(h.engine.queries.search({ text: 'Site 5' }).entries).toMatchObject([
      { status: 'open', priority: 'urgent' },
    ]);
  });

  test('can be decided on for the rows that it lacks', async () => {
    await using h = await serving({ passwords: [strong(0)] });
    await h.audit('vault', vault(logins(20)));
    const { id } = await h.audit('vault', vault(logins(20).slice(5, 7)));
    expect(h.engine.queries.decideMany({ id, on: { view: {} }, decision: DONE }).count).toBe(1);
    expect(statuses(h)).toEqual({ 'Site 1': 'done' });
  });
});

describe('a secret that was found exposed', () => {
  test("stays so after a re-check, which has no vault's cards", async () => {
    await using h = await serving({ cards: [card(1)] });
    await h.audit(
      'vault',
      vault(logins(1), [{ id: 'c', type: 3, name: 'Visa', card: { number: card(1) } }]),
      { keep: true },
    );
    const [round] = await h.engine.recheckAll(h.access);
    expect(round!.new).toEqual([]);
    expect(taskOf(h, 'Visa')).toMatchObject({
      status: 'open',
      priority: 'urgent',
      actions: [expect.stringContaining('issuer')],
    });
    expect(overview(h).exposed.card).toBe(1);
  });

  test('stays so when no source that knows it is asked, in any series', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    const first = await h.audit('vault', bank(1), { series: 'Firm' });
    h.addDays(3);
    const other = await h.audit('vault', vault([{ title: 'Router', password: strong(1) }]), {
      series: 'Servers',
      offline: true,
    });
    expect(other).toMatchObject({
      needsAction: true,
      items: [{ verdict: 'exposed', source: 'service', foundAt: first.startedAt }],
    });
  });

  test('opens a task in a series that held it already, whose stored verdict stays', async () => {
    await using h = await serving({});
    const earlier = await h.audit('vault', vault([{ title: 'Router', password: strong(1) }]), {
      series: 'Servers',
    });
    h.sandbox.addData({ passwords: [strong(1)] });
    const finder = await h.audit('vault', bank(1), { series: 'Firm' });
    expect(statuses(h)).toEqual({ Bank: 'open', Router: 'open' });
    expect(overview(h).series).toMatchObject([{ new: 0 }, { name: 'Servers', new: 1 }]);
    expect([...h.engine.results.items(earlier.id)]).toMatchObject([{ verdict: 'not-found' }]);
    h.engine.queries.markSeen(earlier);
    expect(overview(h).series[1]!.new).toBe(0);
    h.engine.queries.deleteAudit(finder);
    expect(statuses(h)).toEqual({});
  });

  test("is the same customer's truncated or masked card", async () => {
    await using h = await serving({ cards: [card(1)] });
    await h.audit('cards', cardRows([1, 2]), { series: 'Shop' });
    for (const mask of [
      (pan: string) => `${pan.slice(0, 8)}****${pan.slice(-4)}`,
      (pan: string) => `************${pan.slice(-4)}`,
    ]) {
      const month = await h.audit('cards', cardRows([1, 2]).replace(/\d{16}/, mask), { series: 'Shop' });
      expect(verdicts(month).cus_1).toBe('exposed');
      expect(h.engine.queries.tasks({})).toMatchObject([
        { label: 'cus_1', priority: 'high', reasons: ['exposed'] },
      ]);
    }
  });

  test('of a demo is nothing to a real audit', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    const files = [{ path: h.file('sample.json', bank(1)) }];
    await (await h.engine.open({ kind: 'vault', files, sample: true }, h.access)).run({ series: 'Firm' });
    expect(h.engine.queries.tasks({})).toMatchObject([{ demo: true }]);
    const real = await h.audit('vault', bank(1), { series: 'Firm', offline: true });
    expect(verdicts(real)).toEqual({ Bank: 'not-checked' });
    expect(statuses(h)).toEqual({});
  });
});

test('a fix is confirmed only once the new password has been looked up', async () => {
  await using h = await serving({ passwords: [strong(1)] });
  await h.audit('vault', bank(1), { series: 'Firm' });
  const { id } = await h.audit('vault', bank(2), { series: 'Firm', offline: true });
  expect(taskOf(h, 'Bank')).toMatchObject({ status: 'open', reasons: ['not-checked'] });
  await h.engine.resume(id, null, h.access);
  expect(eventsOf(h, 'Bank')).toEqual(['opened', 'fixed']);
});

test('a password from the cracking lists reopens its task when it is put back, with no look-up', async () => {
  await using h = await serving({ passwords: [{ password: strong(1), revealedInExposure: false }] });
  await h.audit('vault', bank(1), { series: 'Firm' });
  await h.audit('vault', bank(2), { series: 'Firm' });
  await h.audit('vault', `${bank(1)}\n`, { series: 'Firm', offline: true });
  expect(taskOf(h, 'Bank')).toMatchObject({ status: 'open', reasons: ['dictionary'] });
});

test('a file that stores security codes is one task, and the first next step', async () => {
  await using h = await serving({});
  const rows = range(5).map((one) => `cus_${one},${card(one)},123`);
  await h.audit('cards', ['customer_id,card_number,cvv', ...rows].join('\n'), { series: 'Shop' });
  expect(h.engine.queries.tasks({})).toMatchObject([
    { subject: 'file', priority: 'urgent', reasons: ['sensitive-data'] },
  ]);
  expect(overview(h).next.map(({ text }) => text)).toEqual([expect.stringMatching(/^Erase/)]);
  await h.audit('cards', cardRows(range(5)), { series: 'Shop' });
  expect(Object.values(statuses(h))).toEqual(['fixed']);
});

describe('a malware log', () => {
  const infected = {
    exposures: [
      {
        id: 'stealer',
        title: 'Stealer log',
        category: 'Malware',
        date: '2026-02-20T00:00:00.000Z',
        dateAdded: '2026-02-21T00:00:00.000Z',
      },
    ],
    addresses: [{ address: 'ann@firm.example', exposureIds: ['stealer'] }],
  };
  const browser = (rows: string[][]) =>
    [
      'name,url,username,password',
      ...rows.map(([name, user, password]) => `${name},https://${name}.example,${user},${password}`),
    ].join('\n');

  test('makes its logins urgent, device first, and changing them confirms each', async () => {
    await using h = await serving(infected);
    const saved = (round: string) =>
      browser(range(45).map((one) => [`site${one}`, 'ann@firm.example', strong(round + one)]));
    await h.audit('vault', saved('old'));
    const tasks = h.engine.queries.tasks({});
    expect(tasks).toHaveLength(45);
    for (const { priority, reasons, remedies } of tasks)
      expect([priority, reasons, remedies[0]]).toEqual(['urgent', ['malware'], 'clean-device']);
    for (const _ of range(2)) {
      h.addDays(2);
      await h.audit('vault', saved('new'));
      expect(new Set(Object.values(statuses(h)))).toEqual(new Set(['fixed']));
    }
  });

  test('is not ended by reading the same bytes in the right encoding, but by a change afterwards', async () => {
    await using h = await serving(infected);
    const audit = async (password: string, encoding?: string) => {
      const bytes = iconv.encode(browser([['shop', 'ann@firm.example', password]]), 'windows-1250');
      const files = [{ path: h.file('logins.csv', bytes) }];
      await (await h.engine.open({ kind: 'vault', files, encoding }, h.access)).run({ series: 'Firm' });
      return taskOf(h, 'shop');
    };
    await audit(`${strong(1)}łódź`);
    expect(await audit(`${strong(1)}łódź`, 'windows-1250')).toMatchObject({
      status: 'open',
      reasons: ['malware'],
    });
    expect((await audit(strong(2))).status).toBe('fixed');
  });

  test('is ended by a new password in place of one whose encoding was guessed', async () => {
    await using h = await serving(infected);
    for (const password of [`${strong(1)}Grüße`, strong(2)]) {
      const files = [
        {
          path: h.file(
            'logins.csv',
            Buffer.from(browser([['shop', 'ann@firm.example', password]]), 'latin1'),
          ),
        },
      ];
      await (await h.engine.open({ kind: 'vault', files }, h.access)).run({ series: 'Firm' });
    }
    expect(eventsOf(h, 'shop')).toEqual(['opened', 'fixed']);
  });

  test('is news of a round for the login, when a known exposure turns out to be one', async () => {
    await using h = await serving({
      ...infected,
      exposures: [{ ...infected.exposures[0], category: 'Combolist' }],
    });
    await h.audit('vault', browser([['shop', 'ann@firm.example', strong(1)]]), { keep: true });
    h.sandbox.addData(infected);
    h.addDays(40);
    expect(await h.engine.recheckAll(h.access)).toMatchObject([
      { new: [{ label: 'shop', why: expect.stringContaining('malware') }] },
    ]);
    expect(await h.engine.recheckAll(h.access)).toMatchObject([{ new: [] }]);
  });

  test('goes with the password, to the one entry that keeps it', async () => {
    await using h = await serving(infected);
    const saved = (isChanged: boolean) =>
      browser(
        range(25).map((one) => [
          `site${one}`,
          one === 0 ? 'ann@firm.example' : 'admin',
          strong(isChanged && one !== 7 ? one : 'shared'),
        ]),
      );
    await h.audit('vault', saved(false));
    h.addDays(1);
    await h.audit('vault', saved(true));
    expect(h.engine.queries.tasks({})).toMatchObject([
      { label: 'site7', priority: 'urgent', reasons: ['malware'] },
    ]);
  });
});

describe('decisions, marks and dates', () => {
  test("a card's decision outlasts a change of its token column, and the column itself", async () => {
    await using h = await serving({ cards: [card(1)] });
    const file = (token: string) => `customer_id,token,card_number\ncus_1,${token},${card(1)}`;
    const { id } = await h.audit('cards', file('tok_a'));
    h.engine.queries.decideMany({ id, on: { items: [1] }, decision: ACCEPTED });
    for (const next of [file('tok_b'), cardRows([1])])
      expect((await h.audit('cards', next)).items).toMatchObject([
        { decision: { kind: 'accepted', lapsed: null } },
      ]);
  });

  test('a withdrawal on an incomplete re-check counts, and deleting an audit loses no decision', async () => {
    await using h = await serving({ addresses: staff.slice(0, 2) });
    const first = await h.audit('emails', staff.slice(0, 2).join('\n'), { keep: true });
    h.engine.queries.decideMany({ id: first.id, on: { view: {} }, decision: ACCEPTED });
    const outage = await h.engine.recheck(first.id, h.access, { offline: true });
    h.engine.queries.decideMany({ id: outage.id, on: { items: [1] }, decision: null });
    const expected = { [staff[0]!]: 'open', [staff[1]!]: 'decided' };
    await h.audit('emails', staff.slice(0, 3).join('\n'));
    expect(statuses(h)).toEqual(expected);
    for (const audit of [first, outage]) {
      h.engine.queries.deleteAudit(audit);
      expect(statuses(h)).toEqual(expected);
    }
  });

  test("a collection's marks follow it through a change of name", async () => {
    await using h = await serving({});
    const organisation = (name: string) =>
      JSON.stringify({
        encrypted: false,
        collections: [{ id: 'collection-0000000001', organizationId: 'firm', name }],
        items: [
          {
            id: 'item-000000000000001',
            type: 1,
            name: 'Bank',
            collectionIds: ['collection-0000000001'],
            login: { password: strong(1) },
          },
        ],
      });
    const { id } = await h.audit('vault', organisation('Finance'));
    h.engine.queries.setMarks({
      id,
      target: { folder: 'Finance' },
      marks: { owner: 'Accounts', critical: true },
    });
    await h.audit('vault', organisation('Treasury'));
    expect(h.engine.results.rows('latest')[0]!.entry).toMatchObject({
      folder: 'Treasury',
      owner: 'Accounts',
      critical: true,
    });
  });

  test('"out of scope" does not pass from a deleted entry to its namesake', async () => {
    await using h = await serving({ passwords: [strong(2)] });
    const admin = (folder: string, seed: number) => ({ title: 'Admin', folder, password: strong(seed) });
    const { id } = await h.audit('vault', vault([admin('Test', 1), admin('Live', 2)]));
    h.engine.queries.setMarks({ id, target: { row: 1 }, marks: { inScope: false } });
    await h.audit('vault', vault([admin('Live', 2)]));
    expect(h.engine.results.rows('latest')).toMatchObject([{ entry: { inScope: true }, priority: 'urgent' }]);
  });

  test("an entry listed for its site's exposure keeps its due day", async () => {
    await using h = await serving({
      exposures: [{ id: 'shop', title: 'shop.example' }],
      addresses: [{ address: 'ann@firm.example', exposureIds: ['shop'] }],
    });
    for (const _ of range(3)) {
      await h.audit('vault', bank(1, { url: 'https://shop.example', username: 'ann@firm.example' }));
      expect(taskOf(h, 'Bank')).toMatchObject({ reasons: ['site-breached'], due: '2026-05-30' });
      h.addDays(20);
    }
  });

  test('a password that is put back reopens its task', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    const { id } = await h.audit('vault', bank(1));
    h.engine.queries.decideMany({ id, on: { items: [1] }, decision: DONE });
    await h.audit('vault', bank(2));
    h.addDays(240);
    await h.audit('vault', bank(1, { folder: 'Money' }));
    expect(taskOf(h, 'Bank')).toMatchObject({ status: 'open', firstSeen: '2026-10-27' });
    expect(eventsOf(h, 'Bank')).toEqual(['opened', 'done', 'fixed', 'reopened']);
  });
});

describe('news', () => {
  test('outlasts auditing the same file twice in a day, and no longer', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    await h.audit('vault', bank(2));
    h.addDays(5);
    for (const isNew of [true, true])
      expect(h.engine.results.rows((await h.audit('vault', bank(1))).id)).toMatchObject([{ isNew }]);
    h.addDays(2);
    expect(h.engine.results.rows((await h.audit('vault', bank(1))).id)).toMatchObject([{ isNew: false }]);
  });

  test('is told by the next round when a round could not tell it, even if nothing is due, and then no more', async () => {
    await using h = await serving({});
    await h.audit('emails', staff[0]!, { keep: true });
    h.sandbox.addData({ addresses: [staff[0]!] });
    await expect(
      h.engine.recheckAll(h.access, { tell: () => Promise.reject(new Error('killed')) }),
    ).rejects.toThrow('killed');
    expect(await h.engine.recheckAll(h.access, { only: 'due' })).toMatchObject([
      { new: [{ label: staff[0] }] },
    ]);
    expect(await h.engine.recheckAll(h.access)).toMatchObject([{ new: [] }]);
  });

  test('is told once for a series that kept nothing, when a round finds its password in another', async () => {
    await using h = await serving({});
    await h.audit('vault', vault([{ title: 'Router', password: strong(1) }]), { series: 'Servers' });
    await h.audit('vault', bank(1), { series: 'Firm', keep: true });
    h.sandbox.addData({ passwords: [strong(1)] });
    const round = async () =>
      (await h.engine.recheckAll(h.access)).flatMap((one) =>
        one.new.map(({ label }) => `${one.series} ${label}`),
      );
    expect((await round()).sort()).toEqual(['Firm Bank', 'Servers Router']);
    expect(await round()).toEqual([]);
  });

  test('is the same in the table and the overview when a weak password replaces an exposed one', async () => {
    await using h = await serving({ passwords: [strong(1)] });
    await h.audit('vault', bank(1));
    const { id } = await h.audit('vault', bank(1, { password: 'aaaaaaaaaaaaaab' }));
    expect(h.engine.results.rows(id)).toMatchObject([{ isNew: true, reasons: ['weak'] }]);
    expect(overview(h).series).toMatchObject([{ new: 1, newMatches: 0 }]);
  });
});

test('an older export rolls nothing back, unless it is said to be whole', async () => {
  await using h = await serving({ passwords: range(20).map(strong) });
  const january = vault(logins(21));
  await h.audit('vault', january);
  await h.audit(
    'vault',
    vault(
      logins(21).map((login, index) => (index < 20 ? { ...login, password: strong(`new${index}`) } : login)),
    ),
  );
  h.sandbox.addData({ passwords: [strong(20)] });
  const { extent, notices } = await h.audit('vault', january);
  expect([extent, notices[0]!.code]).toEqual(['older', 'older-export']);
  expect(h.engine.queries.tasks({ status: 'fixed' })).toHaveLength(20);
  expect(h.engine.queries.tasks({})).toMatchObject([{ label: 'Site 21' }]);
  await h.audit('vault', january, { whole: true });
  expect(h.engine.queries.tasks({})).toHaveLength(21);
});

describe('series stay apart', () => {
  test('when two colleagues have saved mostly the same logins under their own titles', async () => {
    await using h = await serving({});
    const team = (name: string) =>
      vault(
        range(8).map((one) => ({ title: name + one, url: `https://s${one}.example`, password: strong(one) })),
      );
    expect((await h.audit('vault', team('Ann'))).series).not.toBe(
      (await h.audit('vault', team('Bo'))).series,
    );
  });

  test('when two KeePass databases were begun from one template', async () => {
    await using h = await serving({});
    const database = (title: string, seed: number) =>
      `<KeePassFile><Root><Group><UUID>AAAAAAAAAAAAAAAAAAAAAQ==</UUID><Name>Root</Name><Entry><UUID>${btoa(title.padEnd(16))}</UUID>
      <String><Key>Title</Key><Value>${title}</Value></String><String><Key>Password</Key><Value>${strong(seed)}</Value></String>
      </Entry></Group></Root></KeePassFile>`;
    const names = [];
    for (const [title, seed] of [
      ['North', 1],
      ['South', 2],
      ['North', 3],
    ] as const)
      names.push((await h.audit('vault', database(title, seed))).series);
    expect(names).toEqual(['vault', 'vault (2)', 'vault']);
  });

  test('when two files of one name are audited at once', async () => {
    await using h = await serving({});
    const drafts = [];
    for (const title of ['North', 'South'])
      drafts.push(
        await h.engine.open(
          {
            kind: 'vault',
            files: [{ path: h.file('vault.json', vault([{ title, password: strong(title) }])) }],
          },
          h.access,
        ),
      );
    const audits = await Promise.all(drafts.map((draft) => draft.run({})));
    expect(audits.map(({ series }) => series).sort()).toEqual(['vault', 'vault (2)']);
  });
});

test('an address in two series counts once under its exposure', async () => {
  await using h = await serving({ addresses: [staff[0]!] });
  for (const series of ['One', 'Two']) await h.audit('emails', staff[0]!, { series });
  expect(h.engine.queries.allExposures({ demo: false })).toMatchObject([{ items: 1, audits: [{}, {}] }]);
});

test('a carried value is found under every sort', async () => {
  await using h = await serving({ cards: [card(1)] });
  const files = [
    {
      path: h.file(
        'cards.csv',
        `customer_id,card_number,city\ncus_1,${card(1)},Évora\ncus_2,${card(2)},Lund`,
      ),
    },
  ];
  const { id } = await (
    await h.engine.open({ kind: 'cards', files, columns: { carry: ['city'] } }, h.access)
  ).run({});
  for (const sort of ['rank', 'row', 'label', 'verdict', 'due', 'last4'] as const)
    expect(h.engine.queries.tableRows({ id, sort, search: 'évo' }).rows).toMatchObject([
      { row: { title: 'cus_1' } },
    ]);
  for (const text of ['évora', 'CUS_1'])
    expect(h.engine.queries.search({ text }).entries).toMatchObject([{ label: 'cus_1', status: 'open' }]);
});
