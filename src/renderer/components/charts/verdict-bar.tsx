import { useId, type ReactNode } from 'react';
import { sum } from '../../../shared/totals.ts';
import type { Verdict } from '../../../shared/verdicts.ts';
import './charts.css';

/** The narrowest part, in hundredths of the bar, so that one exposed card in a million can still be seen. */
const LEAST_SHARE = 0.8;

interface Props {
  label: string;
  parts: { verdict: Verdict; count: number; words: string }[];
}

/** Every item by its verdict. What is not checked is hatched, so that it never passes for an answer. */
export function VerdictBar({ label, parts }: Props): ReactNode {
  const hatch = useId();
  const total = sum(parts.map(({ count }) => count));
  const shares = parts.map(({ count }) => Math.max(LEAST_SHARE, (count / total) * 100));
  const before = (index: number): number => sum(shares.slice(0, index));
  const percent = (share: number): string => `${(share / sum(shares)) * 100}%`;
  const words = parts.map((part) => part.words);

  return (
    <svg className="verdict-bar" role="img" aria-label={`${label}: ${words.join(', ') || 'none'}`}>
      <pattern
        id={hatch}
        className="tone-not-checked"
        width="6"
        height="6"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <rect width="6" height="6" fill="var(--wash)" />
        <rect width="3.5" height="6" fill="var(--fill)" />
      </pattern>
      {parts.map(({ verdict }, index) => (
        <rect
          key={verdict}
          className={`segment tone-${verdict}`}
          x={percent(before(index))}
          width={percent(shares[index] ?? 0)}
          y="-2"
          height="20"
          fill={verdict === 'not-checked' ? `url(#${hatch})` : 'var(--fill)'}
        >
          <title>{words[index]}</title>
        </rect>
      ))}
    </svg>
  );
}
