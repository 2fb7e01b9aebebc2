import { listChanges } from '../../shared/changes.ts';
import type { Item } from '../../shared/items.ts';
import type { Queries } from '../../shared/queries.ts';
import { compareAudits } from '../series/compare/compare.ts';
import { buildTriageList, progressOf, type TriageList } from '../series/triage.ts';
import { buildFixList, type FixList } from '../kinds/vault/fix-list/fix-list.ts';
import { confirmMarks, marksToReview, setMarks } from '../series/marks.ts';
import { applyRetention, deleteAudit, forgetAudit } from '../run/removal.ts';
import { recoverAbandoned } from '../run/finish.ts';
import { summaryOf } from '../series/summary.ts';
import type { Results } from '../engine-api.ts';
import { activityBefore, allActivity, readChain } from '../store/activity.ts';
import { allAudits, findAudit, type StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { savedDomains } from '../store/domains.ts';
import { readAuditExposures } from '../store/exposures.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { readSettings, writeSettings } from '../store/settings.ts';
import { countTotals } from '../store/totals.ts';
import { createDeciding } from './deciding.ts';
import { pageOfTriage, type Table } from './triage-pages.ts';
import { domainCoverage, ownDomains } from './domain-coverage.ts';
import { allExposures } from './exposures.ts';
import { entryDetail, folderSummaries } from './entries.ts';
import { allItems, itemReader, itemsWithCounts, pageOfItems } from './items.ts';
import { DEFAULT_PAGE_SIZE, pageOf } from './paging.ts';
import { rowsAsText } from './rows-as-text.ts';
import { memoised } from './memoised.ts';
import { listSeries, markSeen, previousOf, trendOf } from '../series/history.ts';
import { overviewOf, searchSeries, seriesOverviews } from '../series/overview.ts';
import { seriesInPeriod } from '../series/period.ts';
import { sightingReader } from '../series/sightings.ts';
import { seriesToRecheck, setSeriesInterval } from '../series/watching.ts';
import { moveAudit, renameSeries } from '../series/membership.ts';

export function createQueries(store: Store): { queries: Queries; results: Results } {
  const { db } = store;

  function audit(id: string): StoredAudit {
    recoverAbandoned(store);
    const found = findAudit(db, id);
    // A running audit's totals lag behind its rows, and a snapshot must show the two alike.
    return db.readonly && found.state === 'running' ? { ...found, totals: totalsNow(found.id) } : found;
  }

  const totalsNow = memoised(store, (id: string) => countTotals(db, findAudit(db, id)));

  const fixListOf = memoised(store, (id: string) => {
    const found = findAudit(db, id);
    return buildFixList(store, found, allItems(store, found));
  });
  const comparisonOf = memoised(store, (oldId: string, newId: string) =>
    compareAudits(db, findAudit(db, oldId), findAudit(db, newId)),
  );
  const fixList = (id: string): FixList => fixListOf(audit(id).id);
  const changes: Results['changes'] = (oldId, newId) => comparisonOf(audit(oldId).id, audit(newId).id);

  const triageLists = (kind?: 'email' | 'card'): ((id: string) => TriageList) =>
    memoised(store, (id: string) =>
      buildTriageList(store, findAudit(db, id), () => fixListOf(id).rows, kind),
    );
  const triageListOf = { main: triageLists(), email: triageLists('email'), card: triageLists('card') };
  function table(id: string, kind?: 'email' | 'card'): Table {
    const found = audit(id);
    let list: TriageList | undefined;
    return { store, audit: found, list: () => (list ??= triageListOf[kind ?? 'main'](found.id)) };
  }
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
    applyRetention: () => applyRetention(store),
    overview() {
      recoverAbandoned(store);
      return overviewOf(store);
    },
    seriesOverviews: () => seriesOverviews(store),
    search: ({ text }) => searchSeries(store, text),
    markSeen({ id }) {
      markSeen(db, audit(id));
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
      moveAudit(store, audit(id), to);
      return summaryOf(audit(id));
    },
    previousAudit({ id }) {
      const previous = previousOf(db, audit(id));
      return previous ? summaryOf(previous) : null;
    },
    items: (query) => pageOfItems(store, audit(query.id), query),
    entry: ({ id, row }) => entryDetail(fixList(id), row),
    folders: ({ id }) => folderSummaries(fixList(id)),
    setMarks({ id, target, marks }) {
      setMarks(store, audit(id), target, marks);
      return null;
    },
    marksToReview: ({ id }) => marksToReview(store, audit(id)),
    confirmMarks({ id }) {
      confirmMarks(store, audit(id));
      return null;
    },
    decide({ id, item, decision }) {
      const found = table(id);
      deciding.decideOn(found, { on: { items: [item] }, decision });
      return itemsByNumber(db, found.audit, [item]).map(itemReader(store, found.audit))[0] as Item;
    },
    decideMany: ({ id, ...input }) =>
      deciding.decideOn(table(id, 'view' in input.on ? input.on.view.kind : undefined), input),
    undoDecisions: ({ undo }) => deciding.undo(undo),
    triageRows: ({ id, ...query }) => pageOfTriage(table(id, query.kind), query),
    progress: ({ id, kind }) => progressOf(table(id, kind).list().rows),
    rowsAsText: ({ id, selection }) => rowsAsText(table(id, selection.view.kind), selection),
    auditExposures: ({ id }) => readAuditExposures(db, audit(id).number),
    allExposures: ({ demo }) => allExposures(db, demo),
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
    dataVersion: () => JSON.stringify([db.pragma('data_version', { simple: true }), readSettings(db)]),
    settings: () => readSettings(db),
    saveSettings(settings) {
      writeSettings(store, settings);
      return readSettings(db);
    },
  };

  return {
    queries,
    results: {
      items: (id, order) => allItems(store, audit(id), order),
      itemsWithCounts: (id, examples) => itemsWithCounts(store, audit(id), examples),
      fixRows: (id) => fixList(id).rows,
      triage: (id) => table(id).list().rows,
      changes,
      sightings: (id) => sightingReader(store, audit(id)),
      activity: () => allActivity(db),
      period: (period, lastDay) => seriesInPeriod(store, period, lastDay, (id) => table(id).list().rows),
      packedChains: () => readChain(db).packs,
    },
  };
}
