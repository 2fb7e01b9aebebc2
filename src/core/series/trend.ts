import { kindTotal, verdictTotal } from '../../shared/audits.ts';
import type { TrendPoint } from '../../shared/changes.ts';
import { isMatch, ITEM_KINDS, VERDICTS } from '../../shared/verdicts.ts';
import { allAudits, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';

/** Oldest first. An audit that is running or was never read whole has no figures to plot. */
export function trendOf(db: Db, { kind, source, demo }: StoredAudit): TrendPoint[] {
  return allAudits(db)
    .filter((other) => other.kind === kind && other.source === source && other.demo === demo)
    .filter(({ imported, state }) => imported && state !== 'running')
    .reverse()
    .map(({ id, startedAt, state, totals }) => ({
      id,
      startedAt,
      complete: state === 'complete',
      items:
        ITEM_KINDS.reduce((sum, itemKind) => sum + kindTotal(totals, itemKind), 0) -
        verdictTotal(totals, 'skipped'),
      matched: VERDICTS.filter(isMatch).reduce((sum, verdict) => sum + verdictTotal(totals, verdict), 0),
      notChecked: verdictTotal(totals, 'not-checked'),
      weak: totals.findings.weak,
      reused: totals.findings.reused,
    }));
}
