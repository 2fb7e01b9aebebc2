// Which tasks an audit or a series shows. An audit shows them as they stood until the series' next audit.
import { dayOf } from '../../shared/days.ts';
import { currentFiles, historyOf, type SeriesState } from '../series/history.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { readRequests } from '../store/requests.ts';
import { seriesNumbered, type StoredSeries } from '../store/series.ts';
import type { AuditScope } from '../store/table-query.ts';
import { decisionStep, PRESENT } from '../store/tasks.ts';

export function scopeOf(
  store: Store,
  audit: StoredAudit,
  history = historyOf(store.db, audit.seriesNumber, audit.demo),
): AuditScope {
  const next = history.find(({ number, extent }) => number > audit.number && extent !== 'older');
  const files = currentFiles(history.filter(({ number }) => number < (next?.number ?? Infinity)));
  return {
    seriesNumber: audit.seriesNumber,
    demo: audit.demo,
    step: next ? decisionStep(next.number - 1) : PRESENT,
    today: dayOf(store.now()),
    audit,
    others: files
      .map(({ latestComplete }) => latestComplete)
      .filter(({ firstAudit }) => firstAudit !== audit.firstAudit),
    // All that a first audit finds is found for the first time, so none of it is singled out.
    newAfter: audit.newsAfter || audit.number,
    requests: readRequests(store.db),
  };
}

/** The series as it is now. Its news is what the user has not looked at. */
export function presentScope(store: Store, { series, history, latest }: SeriesState): AuditScope {
  return { ...scopeOf(store, latest, history), newAfter: series.seenAudit ?? history[0]?.number ?? 0 };
}

/** The last audit that the user has looked at, or else the first. */
export function lastSeen({ seenAudit }: StoredSeries, history: StoredAudit[]): StoredAudit | undefined {
  return history.findLast(({ number }) => number <= (seenAudit ?? 0)) ?? history[0];
}

/** An audit's scope, with news counted from an earlier audit or from when the user last looked at that one. */
export function scopeSince(store: Store, audit: StoredAudit, since: StoredAudit): AuditScope {
  const series = seriesNumbered(store.db, audit.seriesNumber);
  const history = historyOf(store.db, audit.seriesNumber, audit.demo);
  const seenUpTo = lastSeen(series, history)?.id === since.id ? series.seenAudit : null;
  return { ...scopeOf(store, audit, history), newAfter: seenUpTo ?? since.number };
}
