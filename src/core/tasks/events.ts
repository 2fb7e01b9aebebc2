// A task's history, as the differences between its versions.
import { addDays } from '../../shared/days.ts';
import { isOutstanding, type TaskEvent } from '../../shared/tasks.ts';
import { decidedUntil, decisionInForce, flaggedSecrets, statusOf, type Task } from './task.ts';

type EventName = TaskEvent['event'];

/** `after` is `before` on a later day. */
export function expiryEvents(before: Task, after: Task): TaskEvent[] {
  const until = decidedUntil(before);
  return after !== before && until ? [{ at: `${addDays(until, 1)}T00:00:00.000Z`, event: 'lapsed' }] : [];
}

export function auditEvents(before: Task, after: Task): EventName[] {
  const [was, is] = [statusOf(before), statusOf(after)];
  const events: EventName[] = [];
  if (flaggedSecrets(after).length > 0 && flaggedSecrets(before).length === 0)
    events.push(before.peaks.length > 0 ? 'reopened' : 'opened');
  else if (after.newIn !== before.newIn) events.push('reason-added');
  if (is !== was && (is === 'fixed' || is === 'gone' || is === 'unchanged')) events.push(is);
  else if (isOutstanding(was) && countInForce(after) < countInForce(before)) events.push('lapsed');
  // A decision comes back into force when the data key that it was made under is back.
  else if (countInForce(after) > countInForce(before)) events.push('decided');
  return events;
}

function countInForce({ secrets }: Task): number {
  return secrets.filter(decisionInForce).length;
}

export function decisionEvent(input: { kind: string } | null): EventName {
  if (!input) return 'withdrawn';
  return input.kind === 'done' ? 'done' : 'decided';
}

export function requestEvents(before: Task, after: Task): EventName[] {
  if (after.secrets === before.secrets) return [];
  const events = auditEvents(before, after);
  return flaggedSecrets(before).length > 0 ? ['reason-added', ...events] : events;
}
