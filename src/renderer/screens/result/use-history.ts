import type { AuditSummary } from '../../../shared/audits.ts';
import { useApp } from '../../app/context.ts';

interface SeriesHistory {
  /** Newest first. */
  all: AuditSummary[];
  /** The one that shows the series as it is now. */
  latest: AuditSummary;
  isCurrent: boolean;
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
