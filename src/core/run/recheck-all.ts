import { listChanges, type Change } from '../../shared/changes.ts';
import { dayOf } from '../../shared/days.ts';
import { hasSites } from '../../shared/kinds.ts';
import type { Recheck } from '../../shared/overview.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { sharedRequestLimit } from '../../shared/request-limit.ts';
import { areInUse } from '../../shared/site-lists.ts';
import { isOpenStatus } from '../../shared/tasks.ts';
import type { Access, RoundOptions } from '../engine-inputs.ts';
import { toProblem } from '../problems.ts';
import { compareAudits } from '../series/compare/compare.ts';
import { presentStates, type SeriesState } from '../series/history.ts';
import { keptFiles, seriesToRecheck } from '../series/watching.ts';
import type { StoreWithSources } from '../sources/source.ts';
import { newestAuditNumber, type StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { updateSeries } from '../store/series.ts';
import { readSettings } from '../store/settings.ts';
import { PRESENT, statusesOfRows } from '../store/tasks.ts';
import { placeOf } from '../tasks/apply-decisions.ts';
import { indirectNews } from '../tasks/indirect-news.ts';
import { checkAllSites, listsFor, whyUnchecked } from './check-sites.ts';
import { recoverAbandoned } from './finish.ts';
import { recheckAudit } from './recheck.ts';

type Outcome = Pick<Recheck, 'id' | 'status' | 'cause' | 'sitesOnly'>;

/** A series that cannot be re-checked counts as incomplete, and does not stop the others. */
export async function recheckAll(
  store: StoreWithSources,
  access: Access,
  { only, tell, ...options }: RoundOptions = {},
): Promise<Recheck[]> {
  const { db } = store;
  const limit = sharedRequestLimit(options.maxRequests ?? readSettings(db).recheckMaxRequests ?? undefined);

  async function recheck({ id: kept }: StoredAudit): Promise<Outcome> {
    try {
      const { id, status, stopReason } = await recheckAudit(store, kept, access, {
        ...options,
        ...limit(),
        isInRound: true,
      });
      return { id, status, cause: stopReason && REASON_WORDS[stopReason] };
    } catch (error) {
      const { message, remedy } = toProblem(error);
      return { id: null, status: 'incomplete', cause: `${message} ${remedy}` };
    }
  }

  recoverAbandoned(store);
  const vaults = presentStates(db).filter(({ files }) => files.some(({ latest }) => hasSites(latest)));
  const lists = vaults.length > 0 ? await listsFor(store, access, options) : [];
  checkAllSites(store, lists);

  const outcomes = new Map<number, Outcome>();
  for (const state of seriesToRecheck(store, only)) {
    // The whole file last, so that it is the series' latest audit.
    let failed: Outcome | undefined;
    for (const { latest } of keptFiles(state).reverse()) {
      const outcome = await recheck(latest);
      if (outcome.status === 'incomplete') failed = outcome;
      outcomes.set(state.series.number, { ...(failed ?? outcome), id: outcome.id });
    }
  }

  const cause = whyUnchecked(lists);
  for (const { series, latest } of areInUse(lists) ? vaults : []) {
    const outcome = outcomes.get(series.number) ?? {
      id: latest.id,
      status: 'complete',
      cause: null,
      sitesOnly: true,
    };
    outcomes.set(
      series.number,
      cause && !outcome.cause ? { ...outcome, status: 'incomplete', cause } : outcome,
    );
  }

  const newest = newestAuditNumber(db);
  const order = [...outcomes.keys()];
  const states = presentStates(db).sort(
    (first, second) => order.indexOf(first.series.number) - order.indexOf(second.series.number),
  );
  const rounds = states.flatMap(({ history }) => history.filter(({ isInRound }) => isInRound));
  const rechecks = states.flatMap((state): Recheck[] => {
    const { series, history } = state;
    const untold = history.filter(({ isInRound, number }) => isInRound && number > series.toldAudit);
    const compared = newsOf(store, state, untold);
    const indirect = indirectNews(store, state, rounds, new Set(compared.keys()));
    const news = listChanges([...[...compared.values()].flat(), ...indirect]);
    // A round that was killed may have left news in a series that is no longer due.
    const last = news.length > 0 ? (untold.at(-1) ?? state.latest) : undefined;
    const outcome = outcomes.get(series.number) ?? (last && { id: last.id, status: 'complete', cause: null });
    return outcome ? [{ series: series.name, kind: series.kind, ...outcome, new: news }] : [];
  });
  await tell?.(rechecks);
  for (const { series } of states) updateSeries(db, series.number, 'told_audit', newest);
  return rechecks;
}

/** What these re-checks found, by task, as long as its task is open and the user has not been told of it. */
function newsOf(
  store: Store,
  { series, history }: SeriesState,
  rechecks: StoredAudit[],
): Map<number, Change[]> {
  const isTold = (audit: number): boolean =>
    audit <= series.toldAudit || history.some(({ number, isInRound }) => number === audit && !isInRound);
  const news = new Map<number, Change[]>();
  for (const audit of rechecks) {
    const earlier = history.filter(
      ({ firstAudit, number }) => firstAudit === audit.firstAudit && number < audit.number,
    );
    // Against the last complete audit: a match that an incomplete one left unchecked would read as new.
    const before = earlier.findLast(({ state }) => state === 'complete') ?? earlier.at(-1);
    if (!before) continue;
    const scope = { ...audit, step: PRESENT, today: dayOf(store.now()) };
    const changes = listChanges(compareAudits(store.db, before, audit).changes, { change: 'new' });
    const byTask = Map.groupBy(changes, ({ after, kind }) => {
      if (!after) return undefined;
      const { file, isEntry, number } = placeOf(audit, { ...after, kind });
      const {
        task,
        newIn = 0,
        status = null,
      } = statusesOfRows(store.db, scope, file, isEntry, [number]).get(number) ?? {};
      return isOpenStatus(status) && !isTold(newIn) ? task : undefined;
    });
    for (const [task, own] of byTask) if (task && !news.has(task)) news.set(task, own);
  }
  return news;
}
