// Days are in UTC, and are written as 2026-03-31.

export const DAY_MS = 86_400_000;

/** `time` is a date, or text in ISO 8601. */
export function dayOf(time: Date | string): string {
  return (typeof time === 'string' ? time : time.toISOString()).slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return dayOf(new Date(Date.parse(day) + days * DAY_MS));
}

/** The days from one date to another by the calendar, whatever the time of day. */
export function daysBetween(from: string, to: string): number {
  return (Date.parse(dayOf(to)) - Date.parse(dayOf(from))) / DAY_MS;
}

/** The whole periods of 24 hours that have passed. */
export function daysSince(time: string, now = new Date()): number {
  return Math.floor((now.getTime() - Date.parse(time)) / DAY_MS);
}
