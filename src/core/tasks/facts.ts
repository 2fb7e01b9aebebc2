// A task as screens and reports state it. Reasons are worded here, and nowhere else.
import { FINDING_TYPES, type Finding } from '../../shared/findings.ts';
import { formatCount } from '../../shared/format.ts';
import { isUnanswered, type Item } from '../../shared/items.ts';
import type { Marks } from '../../shared/marks.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { worded, type Remedy } from '../../shared/remedies.ts';
import {
  isOpenStatus,
  isOutstanding,
  isOverdue,
  type Subject,
  type TaskEvent,
  type TaskFacts,
} from '../../shared/tasks.ts';
import { VERDICT_WORDS, worstFirst, type Verdict } from '../../shared/verdicts.ts';
import { isInMalwareLog } from '../kinds/addresses/advice.ts';
import { passwordRisk, requiredBecause, UNLOCKING_WORDS } from '../kinds/vault/advice.ts';
import type { Db } from '../store/database.ts';
import type { AuditScope } from '../store/table-query.ts';
import { historyOfTasks, type TaskScope, type TaskVersion } from '../store/tasks.ts';
import { expiryEvents } from './events.ts';
import { asRecorded, onDay } from './rules.ts';
import { matchOf, parseTask } from './task-set.ts';
import {
  flaggedSecrets,
  markFactors,
  rankSubject,
  rankTask,
  requirementsOf,
  statedReasons,
  statusOf,
  unlockedBy,
  urgencyOf,
  type Secret,
  type Task,
} from './task.ts';

const REPLACED = 'The password was changed, but the new one needs changing too.';
const TEMPORARY_KEY = 'With no lasting data key, no later audit can prove that it has been changed.';
const OTHER_KEY =
  'It was audited under another data key before, so a change made meanwhile cannot be proved.';

export type Advice = Pick<TaskFacts, 'why' | 'remedies' | 'actions'>;

export function taskOn(version: Pick<TaskVersion, 'id' | 'state'>, day: string): Task {
  return onDay(parseTask(version), day);
}

function needsChangingAgain(task: Task, { remedies }: Pick<Advice, 'remedies'>): boolean {
  return (
    remedies.includes('change-password') && flaggedSecrets(task).some(({ isReplacement }) => isReplacement)
  );
}

function keyNotes(task: Task): string[] {
  const passwords = flaggedSecrets(task).filter(({ kind }) => kind === 'password');
  if (passwords.some(({ isKeyTemporary }) => isKeyTemporary)) return [TEMPORARY_KEY];
  return passwords.some(({ fingerprints }) => Object.keys(fingerprints).length > 1) ? [OTHER_KEY] : [];
}

type Wording = Partial<Pick<AuditScope, 'requests' | 'isNameless'>>;

/** The user's reason for each request that the task has yet to meet. It may name someone. */
function requestWords(task: Task, { requests, isNameless }: Wording): ReturnType<typeof requiredBecause>[] {
  if (!requests?.size) return [];
  const reasons = requirementsOf(flaggedSecrets(task)).flatMap(
    ({ request }) => requests.get(request)?.reason ?? [],
  );
  if (isNameless) return reasons.length > 0 ? [requiredBecause()] : [];
  return [...new Set(reasons)].map(requiredBecause);
}

/** A breach is named after its site, so a task that is to name nothing loses those names before it is worded. */
function toWord(task: Task, { isNameless }: Wording): Task {
  if (!isNameless) return task;
  const secrets = task.secrets.map((secret) => ({
    ...secret,
    reasons: secret.reasons.map((reason) => ({
      ...reason,
      exposures: reason.exposures?.map(({ name: _name, ...exposure }) => exposure),
    })),
  }));
  return { ...task, secrets };
}

export const NO_TASK: TaskFacts = {
  status: null,
  priority: 'none',
  reasons: [],
  firstSeen: null,
  due: null,
  overdue: false,
  isNew: false,
  why: [],
  ...worded([]),
};

/** `task` is as it stands on the scope's day. */
export function factsOf(
  task: Task,
  marks: Map<string, Marks>,
  scope: Pick<AuditScope, 'today' | 'newAfter'> & Wording,
): TaskFacts {
  const { today, newAfter } = scope;
  const status = statusOf(task);
  const isOpen = isOpenStatus(status);
  const factors = markFactors(task, marks);
  const ranking = isOutstanding(status)
    ? rankTask(toWord(task, scope), factors)
    : { points: 0, why: [], remedies: [] };
  const { priority, due } = isOpen ? urgencyOf(task, factors, ranking.points) : { priority: null, due: null };
  const unlocked = isOpen && unlockedBy(task);
  const secrets = status === 'fixed' ? [] : task.secrets.filter(({ isGone }) => status === 'gone' || !isGone);
  return {
    status,
    priority: priority ?? 'none',
    reasons: [...new Set(secrets.flatMap(({ reasons }) => statedReasons(reasons).map(({ code }) => code)))],
    firstSeen: task.peaks[0]?.[0] ?? null,
    due,
    overdue: isOverdue(status, due, today),
    isNew: isOpen && task.newIn > newAfter,
    why: [
      ...(needsChangingAgain(task, ranking) ? [REPLACED] : []),
      ...requestWords(task, scope).map(({ reason }) => reason),
      ...ranking.why,
      ...(unlocked ? [UNLOCKING_WORDS[unlocked]] : []),
      ...keyNotes(task),
    ],
    ...worded(ranking.remedies),
  };
}

/** What to say of a row: its task's advice, or with none that of its findings, and then what it lacks an answer for. */
export function adviceOn(subject: Subject, items: Item[], ofTask: Advice = NO_TASK): Advice {
  const hasFindings = items.some(({ findings }) => findings.length > 0);
  const { why, remedies } =
    ofTask.why.length > 0 || !hasFindings
      ? ofTask
      : rankSubject(
          subject,
          items.map(({ kind, findings }) => ({ kind, reasons: findings.map((code) => ({ code })) })),
        );
  const unanswered = items.filter(isUnanswered);
  if (unanswered.length === 0) return { why, ...worded(remedies) };
  const causes = unanswered.map(({ reason }) =>
    `It was not checked. ${reason ? REASON_WORDS[reason] : ''}`.trim(),
  );
  const lookUps = unanswered.map(({ pending }): Remedy => (pending ? 'finish-audit' : 'audit-again'));
  return {
    why: [...new Set([...why, ...causes])],
    // A task's advice is the same wherever it is shown, with or without its row.
    ...worded(ofTask.remedies.length > 0 ? remedies : [...new Set([...remedies, ...lookUps])]),
  };
}

export function describeFinding(finding: Finding, sharedBy: number): string {
  return finding === 'reused' ? `Shared by ${formatCount(sharedBy)}` : FINDING_TYPES[finding].name;
}

/** The task's reasons that the row's own `verdict` and findings do not say, in a few words each. */
export function faultsOf(task: Task, facts: TaskFacts, verdict: Verdict, scope: Wording): string[] {
  if (!isOutstanding(facts.status)) return [];
  const names = flaggedSecrets(toWord(task, scope)).flatMap((secret) => {
    const match = matchOf(secret);
    return [
      match && worstFirst(match, verdict) < 0 && `Earlier: ${VERDICT_WORDS[match].name.toLowerCase()}`,
      ...secret.reasons.map((reason) => {
        if (reason.code === 'not-checked') return 'Fix not yet confirmed';
        if (reason.code === 'required') return false;
        return secret.kind === 'password'
          ? passwordRisk(reason)?.name
          : isInMalwareLog(reason) && 'Malware log';
      }),
    ];
  });
  const again =
    needsChangingAgain(task, facts) &&
    `New password ${facts.reasons.includes('exposed') ? 'exposed' : 'flagged'} too`;
  return [...new Set([...requestWords(task, scope).map(({ name }) => name), again, ...names])].filter(
    (name): name is string => Boolean(name),
  );
}

export function decisionsOf({ decision, pastDecisions }: Secret): Pick<Item, 'decision' | 'pastDecisions'> {
  return {
    decision: decision ? { ...asRecorded(decision), lapsed: decision.lapsed } : null,
    ...(pastDecisions && { pastDecisions }),
  };
}

/** Each task's events, oldest first, by task ID. */
export function historiesOf(
  db: Db,
  { step, today }: TaskScope,
  versions: TaskVersion[],
): Map<number, TaskEvent[]> {
  const stored = Map.groupBy(
    historyOfTasks(
      db,
      step,
      versions.map(({ id }) => id),
    ),
    ({ id }) => id,
  );
  return new Map(
    versions.map((version) => {
      const task = parseTask(version);
      const events = (stored.get(version.id) ?? []).flatMap((one) => JSON.parse(one.events) as TaskEvent[]);
      // A decision that has ended since the last step is in no version yet.
      return [version.id, [...events, ...expiryEvents(task, onDay(task, today))]];
    }),
  );
}
