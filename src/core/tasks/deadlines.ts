// Sets the days that a fix may take, and says which applied when.
import { dayOf } from '../../shared/days.ts';
import { describeDeadlines, DUE_PRIORITIES, type DueDays } from '../../shared/deadlines.ts';
import { logActivity } from '../store/activity.ts';
import { newestAuditNumber } from '../store/audits.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import { addPolicy, readPolicies, type StoredPolicy } from '../store/policies.ts';
import { allSeries, requestReplay } from '../store/series.ts';
import { readSettings } from '../store/settings.ts';
import type { AuditScope } from '../store/table-query.ts';
import { decisionStep } from '../store/tasks.ts';
import { updateTasks } from './replay.ts';

export function setDueDays(store: Store, days: DueDays): void {
  const { db } = store;
  inTransaction(db, () => {
    const [before, after] = [readSettings(db).dueDays, days].map((own) =>
      DUE_PRIORITIES.map((priority) => own[priority]).join(', '),
    );
    if (before === after) return;
    const afterAudit = newestAuditNumber(db);
    addPolicy(db, { afterAudit, since: dayOf(store.now()), days });
    logActivity(store, 'settings', null, `Days to fix: from ${before} to ${after}.`);
    for (const { number } of allSeries(db)) requestReplay(db, number, decisionStep(afterAudit));
    updateTasks(db);
  });
}

/** States the last policy that `isBefore` what a report covers, and each change since. */
function describe(policies: StoredPolicy[], isBefore: (policy: StoredPolicy) => boolean): string {
  // Of the policies set before the first audit only the last counts, since there was no task yet.
  const first = policies.findLastIndex((policy) => policy.afterAudit === 0 || isBefore(policy));
  return describeDeadlines(policies[first], policies.slice(first + 1));
}

/** `oldest` is the day on which the oldest task with a due day was first seen. */
export function deadlinesOfAudit(
  db: Db,
  { audit, step }: AuditScope,
  oldest = dayOf(audit.startedAt),
): string {
  return describe(
    readPolicies(db).filter(({ afterAudit }) => decisionStep(afterAudit) <= step),
    ({ afterAudit, since }) => afterAudit < audit.number && since <= oldest,
  );
}

export function deadlinesBetween(db: Db, firstDay: string, lastDay: string): string {
  return describe(
    readPolicies(db).filter(({ since }) => since <= lastDay),
    ({ since }) => since < firstDay,
  );
}
