import { kindTotal, verdictTotal } from '../../shared/audits.ts';
import type { TrendPoint } from '../../shared/changes.ts';
import type { Series } from '../../shared/series.ts';
import { matchTotal, sum } from '../../shared/totals.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { allSeries, type StoredSeries } from '../store/series.ts';
import { overlap, storedSample } from './overlap.ts';

/** Orders audits by when the export was read, so that a re-check stays with its export however late it was made. */
export function byTime(first: StoredAudit, second: StoredAudit): number {
  return first.firstAudit - second.firstAudit || first.number - second.number;
}

/** Oldest first, demos apart from real audits. One whose first run has not stopped has no figures yet. */
export function historyOf(db: Db, series: number, demo: boolean): StoredAudit[] {
  return auditsOfSeries(db, series)
    .filter((audit) => audit.demo === demo && audit.extent !== null)
    .reverse();
}

/** A file of a series, by the audit that read it and its re-checks. */
export interface SeriesFile {
  latest: StoredAudit;
  /** The last complete one, if it has one: an incomplete re-check has fewer verdicts to show. */
  latestComplete: StoredAudit;
}

/** The files that say what the series holds: its last whole one and the spot checks since, oldest first. */
export function currentFiles(history: StoredAudit[]): SeriesFile[] {
  const audits = history.filter(({ extent }) => extent !== 'older').sort(byTime);
  const files = [...Map.groupBy(audits, ({ firstAudit }) => firstAudit).values()].map((own): SeriesFile => {
    const latest = own.at(-1) as StoredAudit;
    return { latest, latestComplete: own.findLast(({ state }) => state === 'complete') ?? latest };
  });
  const lastWhole = files.findLastIndex(({ latest }) => latest.extent === 'whole');
  return files.slice(Math.max(0, lastWhole));
}

export interface SeriesState {
  series: StoredSeries;
  /** Oldest first. */
  history: StoredAudit[];
  files: SeriesFile[];
  /** The audit whose table shows the series as it is now. */
  latest: StoredAudit;
  /** A later audit that stopped before its file had been read whole, and so has changed no task. */
  unread?: StoredAudit;
}

/** A demo counts only where the series has nothing else. Undefined while it has only running audits. */
export function stateOf(db: Db, series: StoredSeries): SeriesState | undefined {
  const audits = auditsOfSeries(db, series.number).reverse();
  const applied = audits.filter(({ extent }) => extent !== null);
  const isDemo = applied.every(({ demo }) => demo);
  const history = applied.filter(({ demo }) => demo === isDemo);
  // An audit whose file was never read whole has no figures, but must not pass unmentioned.
  const latest =
    history.findLast(({ extent }) => extent !== 'older') ??
    audits.findLast(({ state }) => state !== 'running');
  const unread = audits.findLast(
    ({ number, extent, state, demo }) =>
      extent === null && state !== 'running' && number > (latest?.number ?? 0) && (isDemo || !demo),
  );
  return latest && { series, history, files: currentFiles(history), latest, unread };
}

/** Every series as it is now, by name. */
export function presentStates(db: Db): SeriesState[] {
  return allSeries(db).flatMap((series) => stateOf(db, series) ?? []);
}

/** The audit that this one is compared with unless the user picks another. */
export function previousOf(db: Db, audit: StoredAudit): StoredAudit | undefined {
  const earlier = historyOf(db, audit.seriesNumber, audit.demo)
    .filter((other) => other.number < audit.number && byTime(other, audit) < 0)
    .sort(byTime);
  const ofSameFile = earlier.findLast(({ firstAudit }) => firstAudit === audit.firstAudit);
  if (ofSameFile || earlier.length === 0) return ofSameFile;
  // Beside a spot check, all that a whole file holds would look new.
  const others = earlier.filter(
    ({ extent }) => extent === 'whole' || (extent === 'partial' && audit.extent !== 'whole'),
  );
  // A user can put anything in a series, and a comparison with another vault would list that vault's accounts.
  const sample = storedSample(db, audit.number);
  const sharesRows = (other: StoredAudit): boolean => overlap(db, sample, [other.number]).share > 0;
  // A file that is audited again keeps its news, and so its comparison.
  const beforeNews = others.filter(({ number }) => number <= audit.newsAfter);
  return beforeNews.findLast(sharesRows) ?? others.slice(beforeNews.length).findLast(sharesRows);
}

/** Oldest first. A spot check would look like a recovery and an older file like a relapse, so only their own trends have them. */
export function trendOf(db: Db, audit: StoredAudit): TrendPoint[] {
  return historyOf(db, audit.seriesNumber, audit.demo)
    .filter(({ extent, id }) => extent === 'whole' || id === audit.id)
    .sort(byTime)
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
  return allSeries(db).map((series) => ({
    name: series.name,
    kind: series.kind,
    audits: auditsOfSeries(db, series.number).length,
    latest: stateOf(db, series)?.latest.id ?? null,
  }));
}
