import { expect, test } from 'vitest';
import { auditView } from './audit-view.ts';
import type { AuditSummary } from './audits.ts';
import { fullTotals, type Totals } from './totals.ts';

test('stored totals count none of a finding, a kind or a verdict that they predate', () => {
  const stored = { entries: 3, items: { password: { exposed: 1, 'not-found': 2 } }, findings: { weak: 2 } };
  const totals = fullTotals(stored as Partial<Totals>);
  expect(totals.findings).toMatchObject({ weak: 2, 'stray-number': 0 });
  expect(auditView({ totals } as AuditSummary)).toMatchObject({
    items: 3,
    matches: 1,
    kinds: ['password'],
    byKind: { card: 0 },
    findings: [{ finding: 'weak', count: 2 }],
  });
});
