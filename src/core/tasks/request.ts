// Records a request to change passwords, and withdraws it.
import { addDays, dayOf } from '../../shared/days.ts';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import type { FileRow } from '../kinds/file-rows.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity, operator } from '../store/activity.ts';
import { newestAuditNumber, skipAuditNumbers } from '../store/audits.ts';
import type { ComparedItem } from '../store/compared-items.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { insertDecisions } from '../store/decisions.ts';
import { insertRequest, readRequests, saveRequest, type StoredRequest } from '../store/requests.ts';
import { allSeries, requestReplay } from '../store/series.ts';
import { readSettings } from '../store/settings.ts';
import { auditStep } from '../store/tasks.ts';
import { applyDecisions, namesOf } from './apply-decisions.ts';
import { updateTasks } from './replay.ts';
import { openTaskSet } from './task-set.ts';

/** A login that a series holds now, with those of its passwords that must be changed. */
export interface RequiredLogin {
  row: FileRow;
  passwords: ComparedItem[];
}

/** A request without a due day is urgent. With one, it has the highest priority that allows that long. */
export function deadlineOf(store: Store, given?: string): Pick<StoredRequest, 'due' | 'priority'> {
  const today = dayOf(store.now());
  const { dueDays } = readSettings(store.db);
  const due = given ?? addDays(today, dueDays.urgent);
  if (due < today)
    throw new UserError('bad-request', 'The deadline has already passed.', 'Choose today or a later day.');
  const priority = (['urgent', 'high', 'medium'] as const).find((one) => due <= addDays(today, dueDays[one]));
  return { due, priority: priority ?? 'low' };
}

/** Stores a request, and gives its number. Call it in the transaction that chose the logins. */
export function recordRequest(
  store: Store,
  logins: RequiredLogin[],
  request: Pick<StoredRequest, 'reason' | 'due' | 'priority' | 'person'>,
): number {
  const { db } = store;
  const made = { at: store.now().toISOString(), by: operator() };
  const reason = scrubCardNumbers(request.reason.trim());
  const number = insertRequest(db, { ...request, ...made, reason, logins: logins.length });
  const newestAudit = newestAuditNumber(db);

  for (const own of Map.groupBy(logins, ({ row }) => row.audit.seriesNumber).values()) {
    const rows = own.map(({ row }) => row);
    const [{ audit: first }] = rows as [FileRow];
    const decisions = own.flatMap(({ row: { audit, file }, passwords }) =>
      passwords.map((item) => {
        const { fingerprint } = item;
        const record = {
          input: null,
          at: made.at,
          by: made.by,
          covers: [],
          newestAudit,
          keyId: audit.keyId,
          ...namesOf(audit, item),
          fingerprint,
          request: { number, fingerprint },
        };
        return { afterAudit: newestAudit, file, item: item.number, task: null, record };
      }),
    );
    insertDecisions(db, first, decisions);
    applyDecisions(db, openTaskSet(db, first), [...new Set(rows.map(({ audit }) => audit))], decisions, rows);
    const what = counted(own.length, 'login');
    logActivity(
      store,
      'mark',
      first.id,
      `Request ${number}: a change of ${what} is required by ${request.due}.`,
    );
  }
  return number;
}

export function withdrawRequest(store: Store, number: number): void {
  const { db } = store;
  inTransaction(db, () => {
    const request = readRequests(db).get(number);
    if (request?.withdrawnIn !== null) {
      throw new UserError(
        'request-not-found',
        request ? 'That request has already been withdrawn.' : 'There is no request of that number.',
        'The overview lists the requests.',
      );
    }
    // A number of its own puts it in order with the audits and decisions of any series, wherever those are moved.
    const withdrawnIn = newestAuditNumber(db) + 1;
    skipAuditNumbers(db, withdrawnIn);
    saveRequest(db, {
      ...request,
      withdrawnIn,
      withdrawnAt: store.now().toISOString(),
      withdrawnBy: operator(),
    });
    for (const series of allSeries(db)) requestReplay(db, series.number, auditStep(withdrawnIn));
    updateTasks(db);
    logActivity(store, 'mark', null, `Request ${number} was withdrawn.`);
  });
}
