// Holds vaults up against the list of breached sites: each as it is audited, and all of them in a round of re-checks.
import { hasSites } from '../../shared/kinds.ts';
import type { Notice } from '../../shared/notice.ts';
import {
  areInUse,
  breachList,
  hasCopy,
  listsDue,
  noticeOn,
  siteListNotices,
  type SiteLists,
  type SiteListStatus,
} from '../../shared/site-lists.ts';
import type { Access, RunOptions } from '../engine-inputs.ts';
import { presentStates } from '../series/history.ts';
import { breachRecorder } from '../sites/breaches.ts';
import { siteLists } from '../sites/copies.ts';
import { refreshSiteLists, updateSiteLists, type UpdateOptions } from '../sites/update.ts';
import { newestAuditNumber, skipAuditNumbers, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { requestReplay } from '../store/series.ts';
import { auditStep } from '../store/tasks.ts';
import { updateTasks } from '../tasks/replay.ts';

export async function listsFor(
  store: Store,
  access: Access,
  { offline, signal }: RunOptions,
): Promise<SiteListStatus[]> {
  const options = { offline, signal, proxies: access.siteProxies, now: store.now() };
  return (await refreshSiteLists(store.folder, options)).lists;
}

/** What a preview says of the lists about sites. It fetches nothing. */
export function listForecast(store: Store, { offline }: RunOptions): Notice[] {
  const known = siteLists(store.folder, store.now());
  if (offline || listsDue(known).length === 0) return siteListNotices(known.lists);
  return [
    {
      code: 'site-lists-due',
      text: 'The public lists about sites will be fetched again, whole. Nothing of the vault is sent for that.',
    },
  ];
}

/** An audit's sites are checked once its rows are saved, and never again after it has been complete. */
function awaitsSiteCheck(audit: StoredAudit): boolean {
  return hasSites(audit) && audit.imported && audit.finishedAt === null;
}

/** The lists that a run ends with, fetched again if they are due. */
export async function listsForAudit(
  store: Store,
  audit: StoredAudit,
  access: Access,
  options: RunOptions,
): Promise<SiteListStatus[] | undefined> {
  if (!awaitsSiteCheck(audit)) return undefined;
  // A round has tried to refresh the lists already.
  return listsFor(store, access, { ...options, offline: audit.isInRound || options.offline });
}

/** A run that was cut short has fetched no `lists`, and goes by the copies as they are. */
export function checkSitesOf(store: Store, audit: StoredAudit, lists?: SiteListStatus[]): void {
  if (!awaitsSiteCheck(audit)) return;
  audit.siteLists = lists ?? siteLists(store.folder, store.now()).lists;
  breachRecorder(store, audit.siteLists)(audit);
}

/** Adds to the tasks of every vault what has been listed since it was audited. That needs only its entries' sites. */
export function checkAllSites(store: Store, lists: SiteListStatus[]): void {
  const { db } = store;
  const record = breachRecorder(store, lists);
  inTransaction(db, () => {
    const check = { number: newestAuditNumber(db) + 1, at: store.now().toISOString() };
    for (const { series, files } of presentStates(db)) {
      if (files.filter(({ latest }) => hasSites(latest) && record(latest, check)).length === 0) continue;
      skipAuditNumbers(db, check.number);
      requestReplay(db, series.number, auditStep(check.number));
    }
    updateTasks(db);
  });
}

export async function updateAndCheck(store: Store, options: UpdateOptions): Promise<SiteLists> {
  const updated = await updateSiteLists(store.folder, { ...options, now: store.now() });
  checkAllSites(store, updated.lists);
  return updated;
}

/** Why the round may have missed a breach, if it had no list or could not fetch the present one. */
export function whyUnchecked(lists: SiteListStatus[]): string | null {
  const list = breachList(lists);
  return list && areInUse(lists) && (list.problem || !hasCopy(list)) ? noticeOn([list]).text : null;
}
