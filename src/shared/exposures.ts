import { dayOf } from './days.ts';
import { formatDay, sentences } from './format.ts';

/** An exposure as the service, or the list of breached sites, describes it. Every text in it is theirs, and untrusted. */
export interface Exposure {
  id: string;
  title: string;
  entries: number | null;
  /** 31 December may stand for a year, and the first of a month for that month. */
  date: string | null;
  category: string;
  source: string;
  passwordType: string;
  exposedData: string[];
  dateAdded: string | null;
  /** These lead to criminal sites: show them as text that does not open. */
  sourceURLs: string[];
  domainsAffected: number | null;
  sourceFileCount: number | null;
}

/** ISO 8601 dates or date-times. */
export interface DateRange {
  since?: string;
  until?: string;
}

/** An exposure as one audit saw it. Refreshing the cache does not change it. */
export interface AuditExposure {
  id: string;
  /** Null when the details are unavailable. The findings stand. */
  record: Exposure | null;
  fetchedAt: string | null;
  /** How many of the audit's items are in it. */
  items: number;
}

/** An exposure across all series. `items` counts an address or card once, however many series hold it. */
export interface ExposureOverview extends AuditExposure {
  audits: { id: string; name: string; items: number }[];
}

/** What an exposure gave away: all that was on a device, readable or hashed passwords, or other details alone. */
export type Harm = 'malware' | 'cleartext' | 'hashed' | 'details' | 'unknown';

/** What ranking takes from an exposure. */
export interface ExposureFacts {
  harm: Harm;
  /** Its age when it was found, if it has a date. */
  days: number | null;
}

export interface FetchedExposure {
  record: Exposure;
  fetchedAt: string;
  /** Older than 30 days, and served because the service did not answer. */
  stale: boolean;
  demo: boolean;
}

/** The start of the ID of each exposure that comes from the list of breached sites, and not from the service. */
export const LISTED_BREACH = 'hibp:';

export function isListedBreach(id: string): boolean {
  return id.startsWith(LISTED_BREACH);
}

/** The category of a listed breach that may not have come from the site that it is put down to. */
export const UNVERIFIED_BREACH = 'Unverified breach of the site';

export const DETAILS_UNAVAILABLE = 'Details unavailable';

export const EXPOSURE_DATE_CAVEAT =
  'A source gives 31 December when it knows only the year, and the first of a month when it knows only the month.';

/** The date as precisely as it can be trusted, and the first and last day (ISO 8601) that it may stand for. */
export function exposureDate(date: string | null): { text: string; earliest?: string; latest?: string } {
  const time = new Date(date ?? Number.NaN);
  if (Number.isNaN(time.getTime())) return { text: 'Date unknown' };
  const day = dayOf(time);
  const year = time.getUTCFullYear();
  if (day.endsWith('-12-31'))
    return { text: `${year} (day uncertain)`, earliest: `${year}-01-01`, latest: day };
  if (day.endsWith('-01')) {
    const monthEnd = dayOf(new Date(Date.UTC(year, time.getUTCMonth() + 1, 0)));
    return { text: `${formatDay(day).slice(2)} (day uncertain)`, earliest: day, latest: monthEnd };
  }
  return { text: formatDay(day), earliest: day, latest: day };
}

type Named = Pick<AuditExposure, 'id' | 'record'>;

export function exposureTitle({ id, record }: Named): string {
  return record?.title ?? `${DETAILS_UNAVAILABLE} (${id})`;
}

export function exposureDay({ record }: Named): string {
  return exposureDate(record?.date ?? null).text;
}

/** Looks up both by ID. */
export function exposureNames(exposures: AuditExposure[]): (id: string) => { title: string; date: string } {
  const nameOf = (exposure: Named): { title: string; date: string } => ({
    title: exposureTitle(exposure),
    date: exposureDay(exposure),
  });
  const names = new Map(exposures.map((exposure) => [exposure.id, nameOf(exposure)]));
  return (id) => names.get(id) ?? nameOf({ id, record: null });
}

/** Exposures of unknown date go last. */
export function newestFirst(first: AuditExposure, second: AuditExposure): number {
  const day = ({ record }: AuditExposure): string => exposureDate(record?.date ?? null).latest ?? '';
  return day(second).localeCompare(day(first));
}

/** The specification says "occurred", but the vendor's own tests match on the date added. */
export const RANGE_CAVEAT =
  'The service probably goes by when it added an exposure, not by when it happened.';

/** A range with its caveat, for wherever there is room for a sentence; empty for no range. */
export function explainRange(range: DateRange): string {
  const dates = describeRange(range);
  return dates && `Addresses were looked up only in exposures ${dates}. ${RANGE_CAVEAT}`;
}

/** The caveat of a summary of several audits, where any of them had a range; empty otherwise. */
export function describeLimitedDates(ranges: DateRange[]): string {
  const dates = [...new Set(ranges.map(describeRange))].filter(Boolean);
  return dates.length > 0 ? `Some addresses were looked up only in exposures ${dates.join(', or ')}.` : '';
}

/** Such as "from 1 Jan 2026 to 31 Mar 2026"; empty for no range. A `not-found` under a range always shows it. */
export function describeRange({ since, until }: DateRange): string {
  return sentences([
    since && `from ${formatDay(since)}`,
    until && `${since ? 'to' : 'up to'} ${formatDay(until)}`,
  ]);
}
