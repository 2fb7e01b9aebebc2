import { kindTotal, verdictTotal } from '../../shared/audits.ts';
import type { TrendPoint } from '../../shared/changes.ts';
import type { Series } from '../../shared/series.ts';
import { matchTotal, sum } from '../../shared/totals.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { allSeries, updateSeries, type StoredSeries } from '../store/series.ts';
import { overlap, storedSample } from './overlap.ts';

/** By when the export was read, so that a re-check stays with its export however late it was made. */
export function byTime(first: StoredAudit, second: StoredAudit): number {
  return first.firstAudit - second.firstAudit || first.number - second.number;
}

/** Oldest first, demos apart from real audits. One that is running or was never read whole has no figures yet. */
export function historyOf(db: Db, series: number, demo: boolean): StoredAudit[] {
  return auditsOfSeries(db, series)
    .filter((audit) => audit.demo === demo && audit.imported && audit.state !== 'running')
    .sort(byTime);
}

/** The audit that shows the series as it is now. A demo does only where the series has nothing else. */
export function latestOf(db: Db, series: number): StoredAudit | undefined {
  return historyOf(db, series, false).at(-1) ?? historyOf(db, series, true).at(-1);
}

export interface SeriesState {
  series: StoredSeries;
  /** Oldest first. */
  history: StoredAudit[];
  latest: StoredAudit;
  /** The last complete audit of the latest export, if it has one: an incomplete re-check must not hide what is known. */
  shown: StoredAudit;
}

/** Every series that has an audit which is not running, by name. */
export function presentStates(db: Db): SeriesState[] {
  return allSeries(db).flatMap((series) => {
    // One whose file was never read whole has no figures, but must not pass unmentioned.
    const latest =
      latestOf(db, series.number) ??
      auditsOfSeries(db, series.number).find(({ state }) => state !== 'running');
    if (!latest) return [];
    const history = historyOf(db, series.number, latest.demo);
    return [{ series, history, latest, shown: shownOf(history, latest) }];
  });
}

export function shownOf(history: StoredAudit[], latest: StoredAudit): StoredAudit {
  const isWhole = ({ firstAudit, state }: StoredAudit): boolean =>
    firstAudit === latest.firstAudit && state === 'complete';
  return history.findLast(isWhole) ?? latest;
}

/** Only a look at the audit that shows the series' present state tells the user what is new. */
export function markSeen(db: Db, { id, number, seriesNumber }: StoredAudit): void {
  const latest = latestOf(db, seriesNumber);
  if (latest && shownOf(historyOf(db, seriesNumber, latest.demo), latest).id === id)
    updateSeries(db, seriesNumber, 'seen_audit', number);
}

/** Oldest first. */
export function earlierThan(db: Db, audit: StoredAudit): StoredAudit[] {
  return historyOf(db, audit.seriesNumber, audit.demo).filter(
    (other) => byTime(other, audit) < 0 && other.number < audit.number,
  );
}

/** The audit that this one is compared with unless the user picks another. */
export function previousOf(db: Db, audit: StoredAudit): StoredAudit | undefined {
  const earlier = earlierThan(db, audit);
  if (earlier.length === 0) return undefined;
  // A user can put anything in a series, and a comparison with another vault would list that vault's accounts.
  const sample = storedSample(db, audit.number);
  return earlier.findLast(
    (other) => other.firstAudit === audit.firstAudit || overlap(db, sample, other.number) > 0,
  );
}

/** Oldest first. A re-check of an older export would look like a relapse, so only its own trend has it. */
export function trendOf(db: Db, audit: StoredAudit): TrendPoint[] {
  return historyOf(db, audit.seriesNumber, audit.demo)
    .filter((other) => !other.isOlderExport || other.id === audit.id)
    .map(({ id, startedAt, state, totals }) => ({
      id,
      startedAt,
      complete: state === 'complete',
      items: sum(ITEM_KINDS.map((kind) => kindTotal(totals, kind))) - verdictTotal(totals, 'skipped'),
      matched: sum(Object.values(totals.items).map(matchTotal)),
      notChecked: verdictTotal(totals, 'not-checked'),
      weak: totals.findings.weak,
      reused: totals.findings.reused,
    }));
}

export function listSeries(db: Db): Series[] {
  return allSeries(db).map(({ number, kind, name }) => ({
    name,
    kind,
    audits: auditsOfSeries(db, number).length,
    latest: latestOf(db, number)?.id ?? null,
  }));
}
