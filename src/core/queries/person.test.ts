import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { TableView } from '../../shared/table.ts';
import { writePersonHandouts } from '../report/index.ts';
import type { Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';
import { serving } from '../testing/tasks.ts';

const ANN = 'ann@firm.example';
const CARA = 'Cara Shah <cara@firm.example>';

const start = () =>
  serving({
    addresses: [
      { address: ANN, exposureIds: ['forum', 'stealer'] },
      { address: 'bob@firm.example', exposureIds: ['forum'] },
    ],
    cards: [card(1), card(2)],
    exposures: [
      { id: 'stealer', title: 'Stealer logs', category: 'Malware', date: '2026-02-10T00:00:00.000Z' },
      { id: 'forum', title: 'forum.example', date: '2026-02-20T00:00:00.000Z' },
    ],
  });

const staff = (seed = 0) =>
  vault([
    { title: 'Mail', password: strong(seed + 1), username: ANN, folder: 'Sales' },
    { title: 'Bank', password: strong(seed + 2), username: ANN, folder: 'Finance' },
    { title: 'Shop', password: strong(3), username: 'joann@firm.example', folder: 'Sales' },
  ]);

const cards = (...serials: number[]) =>
  ['customer_id,card_number', ...serials.map((serial) => `cus_${serial},${card(serial)}`)].join('\n');

function titles(h: Harness, id: string, view: TableView) {
  return h.engine.queries
    .tableRows({ id, ...view })
    .rows.flatMap((line) => ('row' in line ? line.row.title : []));
}

describe("a person's page", () => {
  it('has their exposures, their logins in every vault and what those share, with a handout for each vault', async () => {
    await using h = await start();
    const { queries } = h.engine;
    await h.audit('vault', staff(), { series: 'Staff' });
    const servers = [
      { title: 'Router', password: strong(1), username: 'root' },
      { title: 'VPN', password: strong(7), username: ANN },
    ];
    await h.audit('vault', vault(servers), { series: 'Servers' });

    expect(queries.search({ text: 'ann@' }).people).toMatchObject([
      {
        person: ANN,
        verdict: 'exposed',
        isInMalwareLog: true,
        priority: 'urgent',
        series: ['Servers', 'Staff'],
      },
      { person: 'joann@firm.example', verdict: 'not-found', isInMalwareLog: false },
    ]);
    const page = queries.person({ text: 'ANN@firm.example' });
    expect(page.exposures.map(({ id }) => id)).toEqual(['stealer', 'forum']);
    expect(
      page.rows.flatMap(({ row, series }) => (row.entry ? `${series} ${row.title} ${row.priority}` : [])),
    ).toEqual(['Servers VPN urgent', 'Staff Mail urgent', 'Staff Bank urgent']);
    expect(page.shared).toMatchObject([
      [
        { label: 'Mail', isTheirs: true },
        { label: 'Router', isTheirs: false },
      ],
    ]);

    const path = join(h.folder, '..', 'handouts');
    const saved = await writePersonHandouts(h.engine, ANN, { path, overwrite: false });
    expect(saved).toMatchObject([
      { pdf: 'Servers.pdf', open: 1 },
      { pdf: 'Staff.pdf', open: 2 },
    ]);
    const draft = readFileSync(join(path, 'Staff.eml'), 'utf8');
    expect([`To: ${ANN}`, '[ ] Bank', '[ ] VPN', '[ ] Shop'].map((text) => draft.includes(text))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it("has a customer's cards, and no one else's whose ID begins alike", async () => {
    await using h = await start();
    await h.audit('cards', cards(1, 10, 11));
    expect(h.engine.queries.person({ text: 'CUS_1' }).rows).toMatchObject([
      { row: { title: 'cus_1', status: 'open' } },
    ]);
  });
});

it('a fresh malware log leads the overview until the passwords are changed, or it is a year old', async () => {
  await using h = await start();
  const first = () => h.engine.queries.overview({}).next[0];
  await h.audit('vault', staff(), { series: 'Staff' });
  expect(first()).toMatchObject({ action: 'person', person: ANN });
  await h.audit('vault', staff(10), { series: 'Staff' });
  expect(first()?.action).not.toBe('person');
  await h.audit('emails', `${ANN}\nbob@firm.example`);
  expect(first()?.text).toMatch(/^ann@firm.example is in a recent malware log.*passwords\.$/);
  h.addDays(360);
  expect(first()?.action).not.toBe('person');
});

it('a fresh malware log leads the overview, however long the address has been in other exposures', async () => {
  const forum = { id: 'forum', date: '2026-02-20T00:00:00.000Z' };
  const stealer = { id: 'stealer', category: 'Malware', date: '2027-03-20T00:00:00.000Z' };
  await using h = await serving({
    addresses: [{ address: ANN, exposureIds: ['forum'] }],
    exposures: [forum],
  });
  await h.audit('emails', ANN);
  h.addDays(400);
  await using later = await serving({
    addresses: [{ address: ANN, exposureIds: ['forum', 'stealer'] }],
    exposures: [forum, stealer],
  });
  await h.audit('emails', ANN, {}, later.access);
  expect(h.engine.queries.overview({}).next[0]).toMatchObject({ action: 'person', person: ANN });
});

describe('an owner', () => {
  it('is one person however the address is written', async () => {
    await using h = await start();
    const { queries } = h.engine;
    const { id } = await h.audit('vault', staff());
    queries.setMarks({ id, target: { folder: 'Finance' }, marks: { owner: CARA } });
    const selection = { view: { search: 'shop' } };
    expect(queries.setMarks({ id, target: { selection }, marks: { owner: 'Cara@Firm.example' } })).toBe(1);
    expect(queries.owners({})).toEqual([CARA]);
    expect(queries.progress({ id }).owners.map(({ owner }) => owner)).toEqual([CARA, null]);
    expect(titles(h, id, { owner: 'cara@firm.example' })).toEqual(['Bank', 'Shop']);
    expect(queries.search({ text: 'shah' }).people).toMatchObject([
      { person: 'cara@firm.example', name: CARA },
    ]);
    expect(queries.person({ text: 'cara@firm.example' })).toMatchObject({
      name: CARA,
      logins: 2,
      exposures: [],
    });
  });

  it("of a card lasts through a new file, a move and the customer's erasure, but not their own", async () => {
    await using h = await start();
    const { queries } = h.engine;
    const first = await h.audit('cards', cards(1, 2, 3), { series: 'Shop' });
    const mark = (only: number[]) =>
      queries.setMarks({ id: first.id, target: { selection: { view: {}, only } }, marks: { owner: CARA } });
    expect(() => mark([3])).toThrow('nothing there');
    expect(mark([2, 3])).toBe(1);
    const { id } = await h.audit('cards', cards(4, 3, 2, 1), { series: 'Shop' });
    expect(titles(h, id, { owner: CARA })).toEqual(['cus_2']);
    expect(titles(h, id, { owner: '' })).toEqual(['cus_1', 'cus_4', 'cus_3']);
    queries.deleteAudit({ id: first.id });
    queries.moveAudit({ id, to: 'Store' });
    expect(queries.person({ text: CARA }).rows).toMatchObject([{ isOwned: true, row: { title: 'cus_2' } }]);
    await h.erase({ text: 'cus_2' });
    expect(queries.progress({ id }).owners).toMatchObject([
      { owner: CARA, open: 1 },
      { owner: null, open: 1 },
    ]);
    await h.erase({ text: 'cara@firm.example' });
    expect([queries.owners({}), titles(h, id, { owner: CARA })]).toEqual([[], []]);
  });
});
