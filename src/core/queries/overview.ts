// Every series at a glance.
import { missedTotal, verdictTotal } from '../../shared/audits.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { liveReadOf } from '../../shared/origin.ts';
import type { ExposedCounts, Overview, SeriesOverview } from '../../shared/overview.ts';
import { matchTotal, sum } from '../../shared/totals.ts';
import { ITEM_KINDS, type ItemKind } from '../../shared/verdicts.ts';
import { presentStates, stateOf } from '../series/history.ts';
import { auditToRepeat } from '../series/origin.ts';
import { keptFiles, whatIsDue } from '../series/watching.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { seriesNumbered, updateSeries } from '../store/series.ts';
import { countNews, IS_OPEN, matchesInScope, versionsInScope, type Match } from '../store/tasks.ts';
import { lastSeen, presentScope } from '../tasks/scope.ts';
import { sharedPasswords } from './across-series.ts';
import { vaultsAmong } from './logins.ts';
import { malwareStep } from './malware.ts';
import { nextSteps } from './next-steps.ts';
import { countProgress } from './progress.ts';
import { presentRequests } from './requests.ts';
import { tableQuery } from './table.ts';

const TREND_POINTS = 8;

export function overviewOf(store: Store): Overview {
  const states = presentStates(store.db);
  const series = seriesOverviews(store, states);
  // Invented answers must not add to real ones.
  const onlyDemos = series.every(({ demo }) => demo);
  const included = states.filter(({ latest }) => latest.demo === onlyDemos);
  const vaults = vaultsAmong(included).sort((first, second) => second.latest.number - first.latest.number);
  const shared = sharedPasswords(store, vaults);
  const audits = included.flatMap(({ files }) => files.map(({ latestComplete }) => latestComplete));
  const exposed = exposedCounts(
    included.flatMap((state) => matchesInScope(store.db, presentScope(store, state))),
  );
  return {
    series,
    exposed,
    answered: ITEM_KINDS.filter(
      (kind) => exposed[kind] > 0 || audits.some(({ totals }) => totals.items[kind]['not-found'] > 0),
    ),
    next: nextSteps(
      series.filter(({ demo }) => demo === onlyDemos),
      shared,
      malwareStep(store, included),
    ),
    requests: presentRequests(store, states),
    sharedPasswords: shared,
    notCompared: vaults
      .filter(({ latest }) => latest.keyId !== vaults[0]?.latest.keyId)
      .map(({ latest }) => latest.series),
  };
}

export function exposedCounts(matches: Match[]): ExposedCounts {
  const distinct = (kind: ItemKind): number =>
    new Set(
      matches.flatMap(([own, verdict, secret]) => (own === kind && verdict === 'exposed' ? secret : [])),
    ).size;
  return { password: distinct('password'), email: distinct('email'), card: distinct('card') };
}

export function seriesOverviews(store: Store, states = presentStates(store.db)): SeriesOverview[] {
  const { db } = store;
  return states.map((state) => {
    const { series, latest, unread, files, history } = state;
    const latestComplete = files[0]?.latestComplete ?? latest;
    const scope = presentScope(store, state);
    const { priorities, overdue, done } = countProgress(db, tableQuery(db, scope));
    const news = countNews(db, scope, scope.newAfter);
    const seen = lastSeen(series, history) ?? latest;
    const current = [latestComplete, ...files.slice(1).map((file) => file.latestComplete)];
    return {
      name: series.name,
      kind: series.kind,
      demo: latest.demo,
      latest: latest.id,
      incomplete: (unread ?? latest).state !== 'complete',
      lastTried: (unread ?? latest).id,
      shown: latestComplete.id,
      open: priorities,
      overdue,
      done,
      holdsCardData: versionsInScope(db, scope, `t.subject = 'file' AND ${IS_OPEN}`).length > 0,
      exposed: exposedCounts(matchesInScope(db, scope)),
      notChecked: sum(current.map(({ totals }) => verdictTotal(totals, 'not-checked'))),
      missed: sum(current.map(({ totals }) => missedTotal(totals))),
      ranges: current.flatMap(({ range }) => ((range.since ?? range.until) ? range : [])),
      new: news.count,
      newMatches: news.matches,
      seen: seen.id,
      // An audit of another series can bring news, by finding a secret that this one holds too.
      newIn: news.count === 0 ? seen.id : (history.find(({ number }) => number === news.newIn) ?? latest).id,
      trend: history
        .filter(({ extent }) => extent === 'whole')
        .slice(-TREND_POINTS)
        .map(trendPoint),
      readAt: latestComplete.readAt,
      checkedAt: latestComplete.finishedAt,
      kept: keptFiles(state).length > 0,
      manager: liveReadOf(auditToRepeat(files) ?? latest)?.manager ?? null,
      intervalDays: series.intervalDays,
      due: whatIsDue(state, store.now()),
      marksToReview: latest.marksToReview,
    };
  });
}

export function openTaskCounts(store: Store): Pick<SeriesOverview, 'kind' | 'name' | 'open'>[] {
  const { db } = store;
  return presentStates(db).map((state) => ({
    kind: state.series.kind,
    name: state.series.name,
    open: countProgress(db, tableQuery(db, presentScope(store, state))).priorities,
  }));
}

function trendPoint({ kind, totals, state }: StoredAudit): SeriesOverview['trend'][0] {
  return { matched: matchTotal(totals.items[KIND_FACTS[kind].items[0]]), complete: state === 'complete' };
}

/** Records that the user has seen an audit's news. The latest shows all of the series', and an earlier one what was known by then. */
export function markSeen(store: Store, audit: StoredAudit): void {
  const state = stateOf(store.db, seriesNumbered(store.db, audit.seriesNumber));
  if (
    !state ||
    ![state.latest, ...state.files.map(({ latestComplete }) => latestComplete)].some(
      ({ id }) => id === audit.id,
    )
  )
    return;
  const scope = presentScope(store, state);
  const newest = audit.id === state.latest.id ? countNews(store.db, scope, scope.newAfter).newIn : null;
  const seen = Math.max(audit.number, newest ?? 0);
  if (seen > (state.series.seenAudit ?? 0)) updateSeries(store.db, audit.seriesNumber, 'seen_audit', seen);
}
