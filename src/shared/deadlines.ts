// How long a workspace allows for a fix of each priority, and how that has changed.
import { z } from 'zod';
import { addDays } from './days.ts';
import { counted, formatDay, listed } from './format.ts';
import { PRIORITY_WORDS } from './tasks.ts';

export const MOST_DUE_DAYS = 3650;
export const DUE_PRIORITIES = ['urgent', 'high', 'medium', 'low'] as const;

const days = z.int().min(0).max(MOST_DUE_DAYS);

/** The days allowed for each priority, from the day on which a task reached it. */
export const dueDaysSchema = z
  .object({ urgent: days, high: days, medium: days, low: days })
  .refine(({ urgent, high, medium, low }) => urgent <= high && high <= medium && medium <= low);
export type DueDays = z.infer<typeof dueDaysSchema>;

export const DEFAULT_DUE_DAYS: DueDays = { urgent: 1, high: 7, medium: 30, low: 90 };

/** The days as they were set on one day. Lists of these are oldest first, and the default holds before the first. */
export interface Policy {
  since: string;
  days: DueDays;
}

/** The policy that held at the end of the day, if one had been set, and those after it. */
export function policiesFrom<One extends Policy>(policies: One[], day: string): One[] {
  return policies.slice(
    Math.max(
      0,
      policies.findLastIndex(({ since }) => since <= day),
    ),
  );
}

/** A new policy moves a due day that has not passed, and never into the past. So what was overdue on a day stays so. */
export function dueDay(reached: string, priority: keyof DueDays, policies: Policy[] = []): string {
  let due = addDays(reached, DEFAULT_DUE_DAYS[priority]);
  for (const { since, days: own } of policies) {
    const moved = addDays(reached, own[priority]);
    if (since <= due) due = moved > since ? moved : since;
  }
  return due;
}

export function describeDueDays(dueDays: DueDays): string {
  return listed(DUE_PRIORITIES.map((one) => `${counted(dueDays[one], 'day')} for “${PRIORITY_WORDS[one]}”`));
}

/** The deadlines in sentences, for a report. `first` is the policy that held at its start. */
export function describeDeadlines(first: Policy | undefined, later: Policy[]): string {
  return [
    `A fix is due a set time after its task reached a priority: ${describeDueDays(first?.days ?? DEFAULT_DUE_DAYS)}${first ? `, as set on ${formatDay(first.since)}` : ''}.`,
    ...later.map(
      ({ since, days: own }) =>
        `On ${formatDay(since)} that became ${describeDueDays(own)}, for all that was not yet overdue.`,
    ),
  ].join(' ');
}
