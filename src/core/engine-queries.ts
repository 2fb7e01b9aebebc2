import { listChanges } from '../shared/changes.ts';
import type { Queries } from '../shared/queries.ts';
import type { Results } from './engine-api.ts';
import { recoverAbandoned } from './run/finish.ts';
import { deleteAudit, forgetAudit } from './run/removal.ts';
import { applyRetention, pastRetention } from './run/retention.ts';
import { compareAudits } from './series/compare/compare.ts';
import { listSeries, previousOf, trendOf } from './series/history.ts';
import { confirmMarks, marksToReview } from './series/marks.ts';
import { renameSeries } from './series/membership.ts';
import { originOf } from './series/origin.ts';
import { summaryOf } from './series/summary.ts';
import { seriesToRecheck, setSeriesInterval } from './series/watching.ts';
import { copiesVersion, siteLists } from './sites/copies.ts';
import { activityBefore, allActivity, logActivity, readChain } from './store/activity.ts';
import { allAudits, findAudit, type StoredAudit } from './store/audits.ts';
import { inTransaction, type Store } from './store/database.ts';
import { savedDomains } from './store/domains.ts';
import { exposedSpread } from './store/exposed-items.ts';
import { readSettings, writeSettings } from './store/settings.ts';
import type { AuditScope } from './store/table-query.ts';
import { countTotals } from './store/totals.ts';
import { withdrawRequest } from './tasks/request.ts';
import { deadlinesBetween, deadlinesOfAudit, setDueDays } from './tasks/deadlines.ts';
import { scopeOf, scopeSince } from './tasks/scope.ts';
import { searchSeries } from './queries/across-series.ts';
import { confirmedBy } from './queries/confirmed.ts';
import { createDeciding } from './queries/deciding.ts';
import { decisionsInScope } from './queries/decisions.ts';
import { domainCoverage, ownDomains } from './queries/domain-coverage.ts';
import { entryDetail } from './queries/entries.ts';
import { allExposures, exposuresInScope } from './queries/exposures.ts';
import { allItems, itemsWithCounts, pageOfItems } from './queries/items.ts';
import { knownOwners, markChosen, moveWithOwners } from './queries/marking.ts';
import { markSeen, openTaskCounts, overviewOf, seriesOverviews } from './queries/overview.ts';
import { DEFAULT_PAGE_SIZE, pageOf } from './queries/paging.ts';
import { seriesInPeriod } from './queries/period.ts';
import { personPage } from './queries/person.ts';
import { folderSummaries, progressOf } from './queries/progress.ts';
import { planRequest, requestsIn, requireChange } from './queries/requests.ts';
import { rowsAsText } from './report/formats/rows-as-text.ts';
import { seriesSummary } from './queries/series-summary.ts';
import { openSuggestions } from './queries/suggestions.ts';
import { pageOfTable, rankedRows, tableQuery } from './queries/table.ts';
import { listTasks, taskHistory } from './queries/tasks.ts';
import { countTasks } from './store/table-counts.ts';

export function createQueries(store: Store): { queries: Queries; results: Results } {
  const { db } = store;

  function audit(id: string): StoredAudit {
    recoverAbandoned(store);
    const found = findAudit(db, id);
    // A running audit's totals lag behind its rows, and a snapshot must show the two alike.
    return db.readonly && found.state === 'running' ? { ...found, totals: countTotals(db, found) } : found;
  }

  function scope(id: string, since?: string): AuditScope {
    return since ? scopeSince(store, audit(id), audit(since)) : scopeOf(store, audit(id));
  }

  let lastComparison: { key: string; changes: ReturnType<Results['changes']> } | undefined;
  /** A comparison is read a page at a time, so the last one is kept until anything is written. */
  const changes: Results['changes'] = (oldId, newId, isNameless = false) => {
    const [before, after] = [audit(oldId), audit(newId)];
    const writes = db.prepare('SELECT total_changes(), data_version FROM pragma_data_version').raw().get();
    const key = JSON.stringify([before.id, after.id, isNameless, writes]);
    if (lastComparison?.key !== key)
      lastComparison = { key, changes: compareAudits(db, before, after, isNameless) };
    return lastComparison.changes;
  };

  const deciding = createDeciding(store);

  const queries: Queries = {
    listAudits() {
      recoverAbandoned(store);
      return allAudits(db).map(summaryOf);
    },
    audit: ({ id }) => summaryOf(audit(id)),
    deleteAudit({ id }) {
      deleteAudit(store, findAudit(db, id));
      return null;
    },
    forgetAudit({ id }) {
      forgetAudit(store, audit(id));
      return summaryOf(audit(id));
    },
    applyRetention: ({ confirmed }) => applyRetention(store, confirmed),
    pastRetention: ({ days }) => pastRetention(store, days).length,
    openTaskCounts: () => openTaskCounts(store),
    overview() {
      recoverAbandoned(store);
      return overviewOf(store);
    },
    seriesOverviews: () => seriesOverviews(store),
    search: ({ text }) => searchSeries(store, text),
    person: ({ text, limit }) => personPage(store, text, limit),
    tasks(input) {
      recoverAbandoned(store);
      return listTasks(store, input);
    },
    planRequest: (input) => planRequest(store, input),
    requireChange(input) {
      recoverAbandoned(store);
      return requireChange(store, input);
    },
    withdrawRequest({ request }) {
      withdrawRequest(store, request);
      return null;
    },
    requests: ({ id }) => requestsIn(db, [scope(id)]),
    taskHistory: ({ id, taskId }) => taskHistory(db, scope(id), taskId),
    markSeen({ id }) {
      markSeen(store, audit(id));
      return null;
    },
    setInterval(interval) {
      setSeriesInterval(store, interval);
      return null;
    },
    dueRechecks: () => seriesToRecheck(store, 'due').length,
    listSeries: () => listSeries(db),
    renameSeries: ({ kind, name, to }) => renameSeries(store, kind, name, to),
    moveAudit({ id, to }) {
      const moved = audit(id);
      inTransaction(db, () => {
        moveWithOwners(db, moved, to);
        logActivity(store, 'series', moved.id, 'The audit was moved to another series.');
      });
      return summaryOf(audit(id));
    },
    previousAudit({ id }) {
      const previous = previousOf(db, audit(id));
      return previous ? summaryOf(previous) : null;
    },
    origin: ({ id }) => originOf(db, audit(id)),
    confirmed: ({ id }) => confirmedBy(db, scope(id)),
    items: (query) => pageOfItems(db, scope(query.id), query),
    entry: ({ id, row }) => entryDetail(db, scope(id), row),
    suggestions: ({ id }) => openSuggestions(db, audit(id)),
    siteLists: () => siteLists(store.folder, store.now()),
    folders: ({ id }) => folderSummaries(db, scope(id)),
    setMarks: ({ id, ...input }) =>
      markChosen(
        store,
        scope(id, 'selection' in input.target ? input.target.selection.view.since : undefined),
        input,
      ),
    owners: () => knownOwners(db),
    marksToReview: ({ id }) => marksToReview(store, audit(id)),
    confirmMarks({ id }) {
      confirmMarks(store, audit(id));
      return null;
    },
    decideMany: ({ id, ...input }) =>
      deciding.decideOn(scope(id, 'view' in input.on ? input.on.view.since : undefined), input),
    undoDecisions: ({ undo }) => deciding.undo(undo),
    tableRows: ({ id, ...view }) => pageOfTable(db, scope(id, view.since), view),
    progress: ({ id, kind }) => progressOf(db, scope(id), kind),
    seriesSummary: ({ id, since }) => seriesSummary(db, scope(id, since)),
    rowsAsText: ({ id, selection }) => rowsAsText(db, scope(id, selection.view.since), selection),
    exposedSpread: ({ id, items }) => exposedSpread(db, audit(id).number, items),
    auditExposures: ({ id }) => exposuresInScope(db, scope(id)),
    allExposures: ({ demo }) => allExposures(store, demo),
    domainCoverage: ({ id }) => domainCoverage(db, audit(id)),
    ownDomains: ({ demo }) => ownDomains(db, demo),
    savedDomains: ({ demo }) => savedDomains(db, demo),
    compare({ oldId, newId, after, limit, ...only }) {
      const { changes: all, ...comparison } = changes(oldId, newId);
      return { ...comparison, ...pageOf(listChanges(all, only), after, limit) };
    },
    trend: ({ id }) => trendOf(db, audit(id)),
    activity({ after, limit = DEFAULT_PAGE_SIZE }) {
      const rows = activityBefore(db, Number(after ?? Number.MAX_SAFE_INTEGER), limit + 1);
      return {
        rows: rows.slice(0, limit),
        next: rows.length > limit ? String(rows[limit - 1]?.number) : null,
      };
    },
    activityChain: () => readChain(db).now,
    // The settings too, since those that workspaces share are in another database.
    dataVersion: () =>
      JSON.stringify([
        db.pragma('data_version', { simple: true }),
        readSettings(db),
        copiesVersion(store.folder),
      ]),
    settings: () => readSettings(db),
    saveSettings({ dueDays, ...settings }) {
      if (dueDays) setDueDays(store, dueDays);
      writeSettings(store, settings);
      return readSettings(db);
    },
  };

  return {
    queries,
    results: {
      items: (id, order) => allItems(db, scope(id), order),
      itemsWithCounts: (id, examples) => itemsWithCounts(db, scope(id), examples),
      rows: (id, options) => rankedRows(db, { ...scope(id), isNameless: options?.isNameless }, options),
      taskCounts: (id) => countTasks(db, tableQuery(db, scope(id))),
      decisions: (id, isNameless) => decisionsInScope(db, { ...scope(id), isNameless }),
      isFirstAudit: (id) => audit(id).newsAfter === 0,
      deadlines: (id, oldest) => deadlinesOfAudit(db, scope(id), oldest),
      deadlinesBetween: (firstDay, lastDay) => deadlinesBetween(db, firstDay, lastDay),
      changes,
      activity: () => allActivity(db),
      period: (period, lastDay) => seriesInPeriod(store, period, lastDay),
      packedChains: () => readChain(db).packs,
    },
  };
}
