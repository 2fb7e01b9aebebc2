import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Finding } from '../../../shared/findings.ts';
import { isOpenStatus } from '../../../shared/tasks.ts';
import { harness, type Harness } from '../../testing/harness.ts';
import { logins, strong, vault } from '../../testing/inputs.ts';
import { priorityOf } from '../ranking.ts';
import { rankLogin } from './advice.ts';

const LOCAL: Finding[] = ['weak', 'reused', 'similar', 'insecure-url'];

const open = (h: Harness) => h.engine.results.rows('latest').filter(({ status }) => isOpenStatus(status));
const toFix = (h: Harness) => open(h).map(({ title }) => title);

test('an exposed password is urgent, and outranks any mix of local findings', () => {
  const exposed = rankLogin([{ kind: 'password', reasons: [{ code: 'exposed' }] }], { hasOneTimeCode: true });
  expect(priorityOf(exposed.points)).toBe('urgent');
  fc.assert(
    fc.property(fc.subarray(LOCAL), fc.integer({ min: 2, max: 5000 }), (findings, sharedBy) => {
      const { points } = rankLogin(
        [{ kind: 'password', reasons: findings.map((code) => ({ code, sharedBy })) }],
        {},
      );
      expect(points).toBeLessThan(exposed.points);
      expect(points === 0).toBe(findings.length === 0);
    }),
    { seed: 1 },
  );
});

test('no mark takes a problem off the list', async () => {
  await using h = await harness();
  const { id } = await h.audit(
    'vault',
    vault([{ title: 'Blog', password: strong(1), url: 'http://blog.example' }]),
  );
  h.engine.queries.setMarks({ id, target: { row: 1 }, marks: { inScope: false } });
  expect(open(h)).toMatchObject([{ priority: 'low' }]);
});

test('the evidence of addresses, sites and one-time codes sets the order', async () => {
  await using h = await harness({
    sandbox: {
      data: {
        passwords: [1, 2, 3].map(strong),
        exposures: [
          { id: 'stealer', title: 'Stealer log', category: 'Malware', passwordType: 'Cleartext' },
          { id: 'shop', title: 'shop.example', date: '2024-05-14T00:00:00Z' },
        ],
        addresses: [
          { address: 'infected@firm.example', exposureIds: ['stealer'] },
          { address: 'buyer@firm.example', exposureIds: ['shop'] },
        ],
      },
    },
  });
  const shop = { username: 'buyer@firm.example', url: 'https://www.shop.example' };
  await h.audit(
    'vault',
    vault([
      { title: 'Changed after the breach', ...shop, password: strong(4), changedAt: '2025-01-02T00:00:00Z' },
      { title: 'Undated', ...shop, password: strong(5) },
      { title: 'Unchanged since', ...shop, password: strong(6), changedAt: '2023-01-02T00:00:00Z' },
      { title: 'With a code', password: strong(1), totp: 'JBSWY3DPEHPK3PXP' },
      { title: 'Exposed', password: strong(2) },
      { title: 'With its address', password: strong(3), username: 'infected@firm.example' },
    ]),
  );
  expect(toFix(h)).toEqual(['With its address', 'Exposed', 'With a code', 'Unchanged since', 'Undated']);
  for (const { why, actions } of open(h)) expect(Math.min(why.length, actions.length)).toBeGreaterThan(0);
});

test("an entry's mark beats its folder's, and both carry to the next audit", async () => {
  await using h = await harness({ sandbox: { data: { passwords: [1, 2, 3].map(strong) } } });
  const entries = [
    { title: 'Blog', password: strong(1), folder: 'Web' },
    { title: 'Petty cash', password: strong(2), folder: 'Finance/Banks' },
    { title: 'Bank', password: strong(3), folder: 'Finance/Banks' },
  ];
  const { id } = await h.audit('vault', vault(entries));
  h.engine.queries.setMarks({
    id,
    target: { folder: 'Finance' },
    marks: { critical: true, owner: 'Accounts' },
  });
  h.engine.queries.setMarks({ id, target: { row: 2 }, marks: { inScope: false } });
  await h.audit('vault', vault(entries.toReversed()));
  expect(toFix(h)).toEqual(['Bank', 'Blog', 'Petty cash']);
  expect(h.engine.queries.tableRows({ id: 'latest', owner: 'Accounts' }).total).toBe(2);
});

test('pages of any sort or grouping hold every row once', async () => {
  await using h = await harness({ sandbox: { data: { passwords: [3, 9].map(strong) } } });
  const entries = logins(23).map((login, index) => ({ ...login, password: strong(index % 11) }));
  const { id } = await h.audit('vault', vault(entries));
  const { tableRows } = h.engine.queries;
  function paged(
    ask: (paging: { after?: string; limit: number }) => { rows: object[]; next: string | null },
  ) {
    const rows = [];
    for (let page = ask({ limit: 5 }); ; page = ask({ limit: 5, after: page.next })) {
      rows.push(...page.rows);
      if (page.next === null) break;
    }
    expect(rows.filter((row) => !('group' in row))).toHaveLength(23);
    expect(rows).toEqual(ask({ limit: 100 }).rows);
  }
  for (const descending of [false, true]) {
    for (const sort of ['verdict', 'row', 'label', 'folder', 'due', 'last4'] as const)
      paged((paging) => tableRows({ id, sort, descending, ...paging }));
    for (const groupBy of [undefined, 'password', 'folder', 'owner'] as const)
      paged((paging) => tableRows({ id, groupBy, descending, ...paging }));
  }
  expect(tableRows({ id, search: '%' }).rows).toEqual([]);
});
