// The days on which a series was due an audit and had none.
import { answeredOn } from '../../shared/audits.ts';
import { addDays, dayOf, daysBetween } from '../../shared/days.ts';
import type { Period } from '../../shared/reports.ts';
import { needsNewFile } from '../series/watching.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Interval } from '../store/series.ts';

/** A run of due days, with the days of the audits on either side that met the interval. */
export interface Gap {
  last: string;
  due: string[];
  next: string | null;
}

/** The first interval that a series was given also covers the time before it was set. */
export function intervalOn(intervals: Interval[], day: string): number | null {
  return (intervals.findLast(({ since }) => since <= day) ?? intervals[0])?.days ?? null;
}

/** `audits` are oldest first. Today is not over, so nothing is missed on it. */
export function gapsIn(audits: StoredAudit[], intervals: Interval[], period: Period, today: string): Gap[] {
  // The interval runs from the first audit, even if that one was never finished.
  const start = dayOf(audits[0]?.startedAt ?? today);
  const whole = audits.filter(({ state, extent }) => state === 'complete' && extent === 'whole');
  const daysOf = (some: StoredAudit[]): string[] => [start, ...some.map(answeredOn).sort()];
  const checked = daysOf(whole);
  const read = daysOf(whole.filter(({ recheckOf }) => recheckOf === null));

  const gaps = new Map<string, Gap>();
  let lastMissed = start;
  for (let day = start; day < today && day <= period.until; day = addDays(day, 1)) {
    const interval = intervalOn(intervals, day);
    if (interval === null) continue;
    const met = needsNewFile(interval) ? read : checked;
    const last = met.findLast((one) => one <= day) ?? start;
    if (daysBetween(last > lastMissed ? last : lastMissed, day) < interval) continue;
    lastMissed = day;
    if (day < period.since) continue;
    const gap = gaps.get(last) ?? { last, due: [], next: met.find((one) => one > day) ?? null };
    gaps.set(last, gap);
    gap.due.push(day);
  }
  return [...gaps.values()];
}
