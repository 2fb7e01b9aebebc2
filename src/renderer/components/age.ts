import { daysSince } from '../../shared/days.ts';
import { counted, formatUtc } from '../../shared/format.ts';

/** Such as "5 Mar 2026, 14:07 UTC (12 days ago)". */
export function describeAge(iso: string): string {
  const days = daysSince(iso);
  return `${formatUtc(iso)} (${days < 1 ? 'less than a day' : counted(days, 'day')} ago)`;
}
