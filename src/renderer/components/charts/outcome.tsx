import type { ReactNode } from 'react';
import { describeRange, explainRange, type DateRange } from '../../../shared/exposures.ts';
import { VERDICTS, type Verdict } from '../../../shared/verdicts.ts';
import { VerdictBadge } from '../badge.tsx';
import { VerdictBar } from './verdict-bar.tsx';

/** A bar of verdicts with its counts in words. */
export function Outcome({
  label,
  counts,
  range,
}: {
  label: string;
  counts: Record<Verdict, number>;
  range: DateRange;
}): ReactNode {
  const dates = describeRange(range);
  return (
    <div className="outcome">
      <VerdictBar label={label} counts={counts} />
      <div className="legend">
        {VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => (
          <VerdictBadge key={verdict} verdict={verdict} count={counts[verdict]} bare />
        ))}
        {dates && <small title={explainRange(range)}>Only exposures {dates}</small>}
      </div>
    </div>
  );
}
