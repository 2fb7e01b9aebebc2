import { sum } from '../../../shared/totals.ts';

/** Percentages to one decimal that add up to 100, by the largest remainder. None is rounded to all or to nothing. */
export function shares(counts: number[]): string[] {
  const total = sum(counts);
  if (total === 0) return counts.map(() => '');
  const parts = counts.map((count) => ({
    count,
    tenths: Math.floor((count * 1000) / total),
    rest: (count * 1000) % total,
  }));
  const missing = 1000 - sum(parts.map(({ tenths }) => tenths));
  for (const part of parts.toSorted((first, second) => second.rest - first.rest).slice(0, missing))
    part.tenths++;
  return parts.map(({ count, tenths }) => {
    if (tenths === 0 && count > 0) return 'under 0.1%';
    if (tenths === 1000) return count < total ? 'over 99.9%' : '100%';
    return count === 0 ? '0%' : `${(tenths / 10).toFixed(1)}%`;
  });
}
