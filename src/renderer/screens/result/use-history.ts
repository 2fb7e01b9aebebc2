import type { AuditSummary } from '../../../shared/audits.ts';
import { useApp } from '../../app/context.ts';

interface SeriesHistory {
  /** Newest first. */
  all: AuditSummary[];
  /** The one that shows the series as it is now. */
  latest: AuditSummary;
  isCurrent: boolean;
}

/** The audit to open for a series, of its own, newest first. An older file is not its present state, nor is a demo beside real audits. */
export function currentOf(own: AuditSummary[]): AuditSummary | undefined {
  const current = own.filter(({ isOlderExport }) => !isOlderExport);
  return current.find(({ demo }) => !demo) ?? current[0] ?? own[0];
}

export function useHistory(audit: AuditSummary): SeriesHistory {
  const known = useApp().audits.data ?? [];
  const own = known.filter(({ kind, series }) => kind === audit.kind && series === audit.series);
  // The list of all audits can lag behind one that has just ended.
  const all = own.some(({ id }) => id === audit.id) ? own : [audit, ...own];
  const latest =
    all.find(
      ({ id, demo, extent }) => demo === audit.demo && (id === audit.id || extent) && extent !== 'older',
    ) ?? audit;
  return { all, latest, isCurrent: latest.id === audit.id };
}
