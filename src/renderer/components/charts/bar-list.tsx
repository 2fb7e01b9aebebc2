import type { ReactNode } from 'react';
import './charts.css';

export interface Bar {
  key: string;
  label: string;
  total: number;
  /** The part of the total that is drawn as exposed. */
  matched: number;
  /** The figures in words, which stand in for the bar. */
  text: string;
}

export function BarList({ bars }: { bars: Bar[] }): ReactNode {
  const most = Math.max(1, ...bars.map((bar) => bar.total));
  const width = (count: number): string => `${count > 0 ? Math.max(1.5, (count / most) * 100) : 0}%`;
  return (
    <ul className="bar-list">
      {bars.map(({ key, label, total, matched, text }) => (
        <li key={key}>
          <span className="truncate" title={label}>
            {label}
          </span>
          <svg aria-hidden="true">
            <rect className="tone-neutral" width={width(total)} height="8" rx="2" fill="var(--fill)" />
            <rect className="tone-exposed" width={width(matched)} height="8" rx="2" fill="var(--fill)" />
          </svg>
          <small className="number">{text}</small>
        </li>
      ))}
    </ul>
  );
}
