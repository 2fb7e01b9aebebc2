import { daysSince } from './days.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** With thousands separators. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Such as "1 entry" or "1,200 entries". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Such as "5 Mar 2026", in UTC. */
export function formatDay(iso: string): string {
  const time = new Date(iso);
  return `${time.getUTCDate()} ${MONTHS[time.getUTCMonth()]} ${time.getUTCFullYear()}`;
}

/** Such as "5 Mar 2026, 14:07 UTC". */
export function formatUtc(iso: string): string {
  return `${formatDay(iso)}, ${new Date(iso).toISOString().slice(11, 16)} UTC`;
}

/** Such as "40 s" or "3 min". */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Such as "180 MB" or "8.9 GB". */
export function formatBytes(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** A probability, such as "9.5%". */
export function formatChance(chance: number): string {
  if (chance < 0.001) return 'under 0.1%';
  return chance > 0.99 ? 'over 99%' : `${(chance * 100).toFixed(chance < 0.1 ? 1 : 0)}%`;
}

type Part = string | 0 | false | null | undefined;

/** Leaves out the parts that are empty or false. */
export function joined(separator: string, parts: Part[]): string {
  return parts.filter(Boolean).join(separator);
}

export function sentences(parts: Part[]): string {
  return joined(' ', parts);
}

/** Such as "a, b and c". */
export function listed(parts: string[]): string {
  return [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(' and ');
}

/** Such as "a, b and 7 more", for the first few of `total`. */
export function andMore(first: (string | number)[], total: number): string {
  return first.join(', ') + (total > first.length ? ` and ${formatCount(total - first.length)} more` : '');
}

/** Such as "today" or "12 days ago". */
export function formatAge(iso: string, now = new Date()): string {
  const days = daysSince(iso, now);
  return days < 1 ? 'today' : `${counted(days, 'day')} ago`;
}
