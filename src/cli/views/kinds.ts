// What the terminal shows differently for each kind of audit.
import type { Engine } from '../../core/engine-api.ts';
import { auditView } from '../../shared/audit-view.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import type { TrendPoint } from '../../shared/changes.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { step, type Lines } from '../terminal/layout.ts';
import type { Column } from '../terminal/table.ts';
import { countColumn } from './counts.ts';
import { entryTaskLines, entryLines } from './entries.ts';
import { matchLines, unmonitoredLines } from './matches.ts';

const TOP = { fixes: 10, matches: 50 };

interface KindView {
  findings(engine: Engine, audit: AuditSummary, top?: number): Lines;
  /** For `show --row`. */
  entry?: typeof entryLines;
  domains?(engine: Engine, audit: AuditSummary): Lines;
  /** The audit to suggest comparing it with. */
  previous?(engine: Engine, audit: AuditSummary): AuditSummary | null;
  steps?(audit: AuditSummary, previous: AuditSummary | null): Lines;
  trend?: Column<TrendPoint>[];
  /** A title can be broken across lines. An ID or an address must stay whole, to be copied. */
  wrapsLabels?: boolean;
}

function listView(label: string): KindView {
  return {
    findings: (engine, audit, top = TOP.matches) => matchLines(engine, audit, label, top),
    previous: ({ queries }, { id }) => queries.previousAudit({ id }),
  };
}

export const KIND_VIEWS: Record<AuditKind, KindView> = {
  vault: {
    findings: (engine, audit, top = TOP.fixes) => entryTaskLines(engine, audit, top),
    entry: entryLines,
    domains: unmonitoredLines,
    trend: [countColumn('Weak', ({ weak }) => weak), countColumn('Reused', ({ reused }) => reused)],
    wrapsLabels: true,
  },
  cards: {
    ...listView('ID'),
    *steps(audit, previous) {
      if (auditView(audit).matches === 0) return;
      const report = `report ${audit.id} --format actions`;
      yield* step('Export the customers to contact:', `${report} --out actions.csv`);
      if (previous) yield* step('Or only the new ones:', `${report} --only-new --out new.csv`);
    },
  },
  emails: { ...listView('Address'), domains: unmonitoredLines },
};
