import { describe, expect, test } from 'vitest';
import { clock, harness } from '../testing/harness.ts';
import { strong, vault } from '../testing/inputs.ts';

const ACCEPTED = { kind: 'accepted', owner: 'IT', reason: 'Retired soon', until: '2026-03-10' } as const;
const one = (seed: number, title = 'Bank') => vault([{ title, password: strong(seed) }]);

async function accepted() {
  const time = clock('2026-03-01T12:00:00Z');
  const h = await harness({ now: time.now, sandbox: { data: { passwords: [1, 2].map(strong) } } });
  const { id } = await h.audit('vault', one(1));
  h.engine.queries.decideMany({ id, on: { items: [1] }, decision: ACCEPTED });
  return Object.assign(h, time);
}

test('an accepted risk holds through its last day, and is still listed afterwards', async () => {
  await using h = await accepted();
  h.addDays(9);
  expect((await h.audit('vault', one(1))).items).toMatchObject([
    { verdict: 'exposed', decision: { ...ACCEPTED, lapsed: null } },
  ]);
  h.addDays(1);
  expect((await h.audit('vault', one(1))).items[0]!.decision).toMatchObject({ ...ACCEPTED, lapsed: 'ended' });
});

test('it lapses when the password changes, or cannot be shown not to have', async () => {
  await using h = await accepted();
  const otherKey = { ...h.access, dataKey: { hex: '01'.repeat(32), lasting: true } };
  expect((await h.audit('vault', one(1), {}, otherKey)).items[0]!.decision?.lapsed).toBe('unverified');
  // Exported afresh, since the very same file would be an older one.
  expect((await h.audit('vault', `${one(1)}\n`)).items[0]!.decision?.lapsed).toBeNull();
  expect((await h.audit('vault', one(2))).items[0]!.decision?.lapsed).toBe('changed');
});

describe.each([{ deleted: false }, { deleted: true }])(
  "exposures of a password's site or address, %o",
  ({ deleted }) => {
    test('end its decision when they are new, and no other decision', async () => {
      const inExposures = (name: string, ...exposureIds: string[]) => ({
        address: `${name}@firm.example`,
        exposureIds,
      });
      const data = {
        passwords: [0, 1, 2].map(strong),
        exposures: [{ id: 'old', title: 'cy.example' }],
        addresses: ['ann', 'bo', 'cy'].map((name) => inExposures(name, 'old')),
      };
      await using h = await harness({ now: clock().now, sandbox: { data } });
      const content = vault(
        ['ann', 'bo', 'cy'].map((name, index) => ({
          title: name,
          password: strong(index),
          username: `${name}@firm.example`,
          url: `https://${name}.example`,
        })),
      );
      const { id } = await h.audit('vault', content);
      h.engine.queries.decideMany({ id, on: { view: {} }, decision: ACCEPTED });
      const statuses = (audit: { id: string }) =>
        Object.fromEntries(h.engine.results.rows(audit.id).map(({ title, status }) => [title, status]));
      const same = await h.audit('vault', content);
      if (deleted) h.engine.queries.deleteAudit({ id });
      expect(statuses(same)).toEqual({ ann: 'decided', bo: 'decided', cy: 'decided' });

      // Ann's address is in a new breach, which is of Bo's site.
      h.sandbox.addData({
        exposures: [{ id: 'new', title: 'bo.example', dateAdded: '2026-03-02T00:00:00.000Z' }],
        addresses: [inExposures('ann', 'old', 'new')],
      });
      expect(statuses(await h.audit('vault', content))).toEqual({ ann: 'open', bo: 'open', cy: 'decided' });
    });
  },
);

test.each([{ owner: ' ' }, { reason: '' }, { until: null }, { until: '2026-02-28' }])(
  'an accepted risk with %o is refused',
  async (fault) => {
    await using h = await accepted();
    const decision = { ...ACCEPTED, ...fault };
    expect(() => h.engine.queries.decideMany({ id: 'latest', on: { items: [1] }, decision })).toThrow(
      expect.objectContaining({ code: 'bad-decision' }),
    );
  },
);

test.each([
  { password: strong(2), offline: false, scheme: 'https', isReplaced: true },
  { password: 'a'.repeat(23), offline: true, scheme: 'https', isReplaced: true },
  { password: strong(3), offline: true, scheme: 'https', isReplaced: false },
  { password: strong(3), offline: false, scheme: 'http', isReplaced: false },
])('a new password needs changing too only with a cause: %o', async ({ offline, scheme, ...next }) => {
  await using h = await harness({ sandbox: { data: { passwords: [1, 2].map(strong) } } });
  const bank = (password: string) => vault([{ title: 'Bank', password, url: `${scheme}://bank.example` }]);
  const { id } = await h.audit('vault', bank(strong(1)));
  h.engine.queries.decideMany({
    id,
    on: { items: [1] },
    decision: { kind: 'done', owner: '', reason: '', until: null },
  });
  await h.audit('vault', bank(next.password), { offline });
  const [{ decision, faults }] = h.engine.results.rows('latest');
  expect(decision?.lapsed).toBe('changed');
  expect(faults.some((fault) => fault.startsWith('New password'))).toBe(next.isReplaced);
});
