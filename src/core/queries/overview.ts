// Every series at a glance.
import { hash } from 'node:crypto';
import { verdictTotal } from '../../shared/audits.ts';
import type { OpenCounts, Overview, SearchResults, SeriesOverview } from '../../shared/overview.ts';
import type { FixRow } from '../../shared/items.ts';
import { matchTotal } from '../../shared/totals.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { isAbout, KINDS } from '../kinds/index.ts';
import { buildFixList } from '../kinds/vault/fix-list/fix-list.ts';
import { allItems } from '../queries/items.ts';
import { appVersion } from '../resources.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { readDecisions, readMarks } from '../store/marks.ts';
import { cachedCounts } from '../store/series.ts';
import { exposedCounts, searchEntries, sharedPasswords } from './across-series.ts';
import { compareAudits } from './compare/compare.ts';
import { today } from './decisions.ts';
import { byTime, presentStates, type SeriesState } from './history.ts';
import { nextSteps } from './next-steps.ts';
import { buildTriageList, progressOf } from './triage.ts';
import { whatIsDue } from './watching.ts';

const TREND_POINTS = 8;

export function overviewOf(store: Store): Overview {
  const states = presentStates(store.db);
  const series = seriesOverviews(store, states);
  // Invented answers must not add to real ones.
  const onlyDemos = series.every(({ demo }) => demo);
  const included = states.map(({ shown }) => shown).filter(({ demo }) => demo === onlyDemos);
  const vaults = included
    .filter(({ kind }) => KINDS[kind].hasEntries)
    .sort((first, second) => second.number - first.number);
  const shared = sharedPasswords(store.db, vaults);
  return {
    series,
    exposed: exposedCounts(store.db, included),
    answered: ITEM_KINDS.filter((kind) =>
      included.some(({ totals }) => totals.items[kind].exposed + totals.items[kind]['not-found'] > 0),
    ),
    next: nextSteps(
      series.filter(({ demo }) => demo === onlyDemos),
      shared,
    ),
    sharedPasswords: shared,
    notCompared: vaults.filter(({ keyId }) => keyId !== vaults[0]?.keyId).map((vault) => vault.series),
  };
}

export function seriesOverviews(store: Store, states = presentStates(store.db)): SeriesOverview[] {
  return states.map((state) => {
    const { series, latest, shown, history } = state;
    const seen = history.findLast((audit) => audit.number === series.seenAudit) ?? history[0] ?? latest;
    return {
      name: series.name,
      kind: series.kind,
      demo: latest.demo,
      latest: latest.id,
      incomplete: latest.state !== 'complete',
      shown: shown.id,
      ...storedCounts(store, state, seen),
      exposedPasswords: shown.totals.items.password.exposed,
      notChecked: verdictTotal(shown.totals, 'not-checked'),
      seen: seen.id,
      trend: history
        .filter(({ isOlderExport }) => !isOlderExport)
        .slice(-TREND_POINTS)
        .map(trendPoint),
      readAt: latest.readAt,
      checkedAt: shown.finishedAt,
      kept: latest.kept && !latest.sample,
      intervalDays: series.intervalDays,
      due: whatIsDue(state, store.now()),
      marksToReview: latest.marksToReview,
    };
  });
}

export function searchSeries({ db }: Store, text: string): SearchResults {
  const audits = presentStates(db).map(({ shown }) => shown);
  const vaults = audits.filter(({ kind }) => KINDS[kind].hasEntries);
  const lists = audits.filter(({ kind }) => isAbout(kind, 'email'));
  return searchEntries(db, vaults, lists, text);
}

function trendPoint({ kind, totals, state }: StoredAudit): SeriesOverview['trend'][0] {
  return { matched: matchTotal(totals.items[KINDS[kind].items[0]]), complete: state === 'complete' };
}

/** These take a ranking and a comparison, so they are stored with a digest of all that they rest on. */
function storedCounts(
  store: Store,
  { series, latest, shown }: SeriesState,
  seen: StoredAudit,
): Pick<SeriesOverview, 'open' | 'exposed' | 'new' | 'newMatches' | 'newIn'> {
  const { db } = store;
  const day = today(store);
  const decisions = [...readDecisions(db, shown)].map(([target, decision]) => [
    target,
    decision,
    (decision?.until ?? day) < day,
  ]);
  const inputs = hash(
    'sha256',
    JSON.stringify([appVersion(), latest, shown, seen, [...readMarks(db, shown)], decisions]),
  );
  return cachedCounts(db, series, inputs, () => ({
    open: openCounts(store, shown),
    exposed: exposedCounts(db, [shown]),
    ...newSince(store, seen, [shown, latest]),
  }));
}

function openCounts(store: Store, audit: StoredAudit): OpenCounts {
  const fixRows = (): FixRow[] => buildFixList(store, audit, allItems(store, audit)).rows;
  return progressOf(buildTriageList(store, audit, fixRows).rows).priorities;
}

/** An incomplete re-check may have news of its own, and must not hide that of the complete audit before it. */
function newSince(
  { db }: Store,
  seen: StoredAudit,
  later: StoredAudit[],
): Pick<SeriesOverview, 'new' | 'newMatches' | 'newIn'> {
  const [most] = [...new Map(later.map((audit) => [audit.id, audit])).values()]
    .filter((audit) => byTime(seen, audit) < 0)
    .map((audit) => {
      const { counts, countsByGroup } = compareAudits(db, seen, audit);
      return { new: counts.new, newMatches: countsByGroup.matches.new, newIn: audit.id };
    })
    .sort((first, second) => second.newMatches - first.newMatches || second.new - first.new);
  return most ?? { new: 0, newMatches: 0, newIn: seen.id };
}
