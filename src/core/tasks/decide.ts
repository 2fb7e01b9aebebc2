// Records what the user decides, and undoes it.
import { UserError } from '../../shared/errors.ts';
import { findingsFromBits } from '../../shared/findings.ts';
import { andMore, counted } from '../../shared/format.ts';
import type { DecisionInput } from '../../shared/marks.ts';
import { wordsFor } from '../../shared/tasks.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity, operator } from '../store/activity.ts';
import { findAudit, newestAuditNumber, type StoredAudit } from '../store/audits.ts';
import { numberedItems } from '../store/compared-items.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { decisionsAfter, deleteDecisions, insertDecisions, type NewDecision } from '../store/decisions.ts';
import { exposureIdsOf, verdictOf } from '../store/item-rows.ts';
import { requestReplay, seriesNumbered } from '../store/series.ts';
import type { AuditScope } from '../store/table-query.ts';
import {
  decisionStep,
  lastDecidedAfter,
  PRESENT,
  rowKey,
  tasksOfRows,
  versionsById,
} from '../store/tasks.ts';
import { applyDecisions, namesOf, placeOf } from './apply-decisions.ts';
import { bareSecret } from './evidence.ts';
import { updateTasks } from './replay.ts';
import { problemsOf, secretOf } from './rules.ts';
import { openTaskSet, parseTask } from './task-set.ts';
import type { Secret } from './task.ts';

const ROWS_LOGGED = 50;

/** Items by their numbers in each audit, and tasks that no row stands for. */
export interface Chosen {
  items: Map<StoredAudit, number[]>;
  tasks: number[];
}

/** What one call of `decide` did, so that it can be undone. */
export interface DecisionChange {
  auditId: string;
  numbers: number[];
}

function coveredBy(secrets: (Secret | undefined)[]): string[] {
  return secrets.flatMap((secret) =>
    secret ? [...problemsOf(secret.reasons), ...(secret.related ?? [])] : [],
  );
}

/** Records one decision on all that was chosen, in one transaction. Null withdraws theirs. */
export function decide(
  store: Store,
  scope: AuditScope,
  chosen: Chosen,
  given: DecisionInput | null,
): DecisionChange {
  const { db } = store;
  if (given) check(given, scope.today);
  const input = given && cleaned(given);
  const common = { input, at: store.now().toISOString(), by: operator() };
  return inTransaction(db, () => {
    const newestAudit = newestAuditNumber(db);
    const floor = Math.floor(seriesNumbered(db, scope.seriesNumber).replayFloor / 2);
    // A decision follows the audit that it was made in, so that this shows it, and never precedes another on its task.
    const afterAuditFor = (task = 0): number =>
      scope.step === PRESENT
        ? newestAudit
        : Math.max(Math.floor(scope.step / 2), floor, lastDecidedAfter(db, task));
    const present = scope.step === PRESENT ? openTaskSet(db, scope) : undefined;
    const decisions: NewDecision[] = [];
    const rows: { row: number; number: number }[] = [];

    for (const [audit, numbers] of chosen.items) {
      const items = numberedItems(db, audit.number, numbers);
      const links = tasksOfRows(
        db,
        audit.firstAudit,
        items.map((item) => placeOf(audit, item)),
      );
      const ids = [...links.values()];
      const shown = present ? present.load(ids) : versionsById(db, scope.step, ids).map(parseTask);
      const tasks = new Map(shown.map((task) => [task.id, task]));
      for (const item of items) {
        const id = links.get(rowKey(placeOf(audit, item)));
        const task = tasks.get(id ?? 0);
        const own = [verdictOf(item.verdict), ...findingsFromBits(item.findings), ...exposureIdsOf(item)];
        const covers = [
          ...new Set([...own, ...coveredBy([task && secretOf(task, bareSecret(item), audit.keyId).secret])]),
        ];
        const record = {
          ...common,
          covers,
          newestAudit,
          keyId: audit.keyId,
          ...namesOf(audit, item),
          fingerprint: item.fingerprint,
        };
        decisions.push({
          afterAudit: afterAuditFor(id),
          file: audit.firstAudit,
          item: item.number,
          task: null,
          record,
        });
        rows.push(item);
      }
    }
    for (const task of versionsById(db, scope.step, chosen.tasks).map(parseTask)) {
      const record = {
        ...common,
        covers: coveredBy(task.secrets),
        newestAudit,
        keyId: task.secrets[0]?.keyId ?? '',
      };
      decisions.push({ afterAudit: afterAuditFor(task.id), file: null, item: null, task: task.id, record });
    }

    const made = insertDecisions(db, scope, decisions);
    if (present) applyDecisions(db, present, [...chosen.items.keys()], decisions);
    else replayAfter(store, scope.seriesNumber, decisions);
    const words = wordsFor(rows.length > 0 ? scope.audit.kind : undefined).decision;
    const what = input
      ? `${words[input.kind].toLowerCase()}${input.until ? ` until ${input.until}` : ''}`
      : 'decision withdrawn';
    if (decisions.length > 0)
      logActivity(store, 'mark', scope.audit.id, `${nameRows(rows, chosen.tasks.length)}: ${what}.`);
    return { auditId: scope.audit.id, numbers: made };
  });
}

function replayAfter({ db }: Store, series: number, decisions: NewDecision[]): void {
  for (const audit of new Set(decisions.map(({ afterAudit }) => afterAudit)))
    requestReplay(db, series, decisionStep(audit));
  updateTasks(db);
}

function cleaned({ kind, until, owner, reason, approver, ticket }: DecisionInput): DecisionInput {
  const typed = (text = ''): string => scrubCardNumbers(text.trim());
  return {
    kind,
    until,
    owner: typed(owner),
    reason: typed(reason),
    approver: typed(approver) || undefined,
    ticket: typed(ticket) || undefined,
  };
}

function nameRows(rows: { row: number; number: number }[], tasks: number): string {
  const [only, another] = rows;
  if (only && !another && tasks === 0) return `Row ${only.row}, item ${only.number}`;
  const named = rows.slice(0, ROWS_LOGGED).map(({ row }) => row);
  const parts = [
    only && `${counted(rows.length, 'item')}, on rows ${andMore(named, rows.length)}`,
    tasks > 0 && `${counted(tasks, 'task')} with no row`,
  ];
  return parts.filter(Boolean).join(', and ');
}

/** Leaves alone whatever has been decided since. Gives how many decisions were taken back. */
export function undoDecisions(store: Store, { auditId, numbers }: DecisionChange): number {
  const { db } = store;
  return inTransaction(db, () => {
    const { seriesNumber } = findAudit(db, auditId);
    const all = decisionsAfter(db, seriesNumber, 0);
    const latest = new Map(
      all.map((decision) => [[decision.file, decision.item, decision.task].join(), decision]),
    );
    const made = new Set(numbers);
    const current = [...latest.values()].filter(({ number }) => made.has(number));
    deleteDecisions(
      db,
      current.map(({ number }) => number),
    );
    replayAfter(store, seriesNumber, current);
    if (current.length > 0)
      logActivity(store, 'mark', auditId, `${counted(current.length, 'decision')} undone.`);
    return current.length;
  });
}

function check({ kind, owner, reason, until }: DecisionInput, day: string): void {
  if (kind === 'accepted' && !(owner.trim() && reason.trim() && until)) {
    throw new UserError(
      'bad-decision',
      'An accepted risk needs an owner, a reason and an end date.',
      'Give all three.',
    );
  }
  if (until !== null && until < day) {
    throw new UserError('bad-decision', 'The end date has already passed.', 'Choose today or a later day.');
  }
}
