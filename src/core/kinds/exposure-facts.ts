// What an exposure's record says of how much it can harm.
import { daysSince } from '../../shared/days.ts';
import { exposureDate, type Exposure, type ExposureFacts, type Harm } from '../../shared/exposures.ts';

const HALF_LIFE_DAYS = 730;
/** An exposure with no date at all may well be recent. */
const UNDATED_DAYS = 365;

export function harmOf(record: Exposure | null | undefined): Harm {
  if (!record) return 'unknown';
  if (/^malware/i.test(record.category)) return 'malware';
  if (/^(?:clear|plain) ?text/i.test(record.passwordType)) return 'cleartext';
  return record.exposedData.some((data) => /password/i.test(data)) ? 'hashed' : 'details';
}

/** False only where the record shows that it has none: it says so, or lists what it has and names no format for them. */
export function mayHoldPasswords(record: Exposure): boolean {
  if (harmOf(record) !== 'details') return true;
  const format = record.passwordType.trim();
  if (/^(?:none|n\/a)$/i.test(format)) return false;
  return record.exposedData.length === 0 || !/^(?:|unknown|unspecified)$/i.test(format);
}

export function exposureFacts(record: Exposure | null | undefined, auditedAt: string): ExposureFacts {
  // An undated exposure cannot be later than the day it was found.
  const latest = record && (exposureDate(record.date).latest ?? exposureDate(record.dateAdded).latest);
  const days = latest ? Math.max(0, daysSince(latest, new Date(auditedAt))) : null;
  return { harm: harmOf(record), days };
}

/** 1 for today's exposure, and half as much for every two years. */
export function recency({ days }: ExposureFacts): number {
  return 0.5 ** ((days ?? UNDATED_DAYS) / HALF_LIFE_DAYS);
}

/** What was taken from a device within the last year is likely still to be in use, and on sale. */
export function isRecent({ days }: ExposureFacts): boolean {
  return (days ?? UNDATED_DAYS) <= 365;
}

/** An exposure's age, in words that end a sentence such as "It is in a malware log". */
export function describeAge({ days }: ExposureFacts): string {
  if (days === null) return 'of unknown date';
  if (days <= 92) return 'from the last three months';
  if (days <= 366) return 'from the last year';
  return days <= 1827 ? 'from one to five years ago' : 'from more than five years ago';
}

/** The exposure that gives the most points. A match with no exposure named counts as one of which nothing is known. */
export function weightiest(
  all: ExposureFacts[],
  pointsOf: (facts: ExposureFacts) => number,
): { facts: ExposureFacts; points: number } {
  const [facts = { harm: 'unknown', days: null }] = all.toSorted(
    (first, second) => pointsOf(second) - pointsOf(first),
  );
  return { facts, points: pointsOf(facts) };
}
