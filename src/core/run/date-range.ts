import { UserError } from '../../shared/errors.ts';
import type { DateRange } from '../../shared/exposures.ts';

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?$/;

function isRealDate(text: string): boolean {
  const day = ISO_DATE.exec(text)?.[1];
  // `Date` rolls 31 February over into March.
  return day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day);
}

/** A range that matches nothing would read as an all-clear, so it is refused. */
export function checkedRange(range: DateRange | undefined, now: Date): DateRange {
  const [since, until] = [range?.since?.trim(), range?.until?.trim()];
  if ([since, until].some((text) => text && !isRealDate(text))) {
    throw new UserError(
      'bad-date',
      'A date of the range is not a real date.',
      'Write it as YYYY-MM-DD, such as 2026-01-31.',
    );
  }
  if (since && Date.parse(since) >= (until ? Date.parse(until) : Infinity)) {
    throw new UserError(
      'bad-date',
      'The range does not start before it ends.',
      'Swap or correct the two dates.',
    );
  }
  if (since && Date.parse(since) > now.getTime()) {
    throw new UserError(
      'bad-date',
      'The range starts in the future, so no exposure can fall in it.',
      'Choose an earlier start.',
    );
  }
  return { ...(since && { since }), ...(until && { until }) };
}
