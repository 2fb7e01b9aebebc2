import type { AuditSummary } from '../../../shared/audits.ts';
import { useApp } from '../../app/context.ts';

interface SeriesHistory {
  /** Newest first. */
  all: AuditSummary[];
  /** The one that shows the series as it is now. */
  latest: AuditSummary;
  isCurrent: boolean;
}

/** Which of a series' audits, newest first, shows it as it is now. An older file does not, nor does a demo beside real audits. */
export function currentOf(own: AuditSummary[]): AuditSummary | undefined {
  const current = own.filter(({ isOlderExport }) => !isOlderExport);
  return current.find(({ demo }) => !demo) ?? current[0] ?? own[0];
}

export function useHistory(audit: AuditSummary): SeriesHistory {
  const known = useApp().audits.data ?? [];
  const own = known.filter(({ kind, series }) => kind === audit.kind && series === audit.series);
  // The list of all audits can lag behind one that has just ended.
  const all = own.some(({ id }) => id === audit.id) ? own : [audit, ...own];
  // A later audit whose file was never read whole has changed no task.
  const rivals = all.filter(({ id, demo, extent }) => id === audit.id || (demo === audit.demo && extent));
  const latest = currentOf(rivals) ?? audit;
  return { all, latest, isCurrent: latest.id === audit.id };
}
