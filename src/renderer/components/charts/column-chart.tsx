import type { ReactNode } from 'react';
import { formatCount, joined } from '../../../shared/format.ts';
import { Badge, type Tone } from '../badge.tsx';
import './charts.css';

interface Props {
  label: string;
  series: { name: string; tone: Tone }[];
  /** One value for each series. */
  groups: { label: string; note?: string; values: number[] }[];
}

const TOP = 16;
const PLOT = 72;
const MOST_LABELS = 12;

/** Columns along time. */
export function ColumnChart({ label, series, groups }: Props): ReactNode {
  const most = Math.max(1, ...groups.flatMap((group) => group.values));
  const slot = 100 / groups.length;
  const width = Math.min(4, (slot * 0.72) / series.length);
  const labelEvery = Math.ceil(groups.length / MOST_LABELS);
  const words = groups.map(
    (group) =>
      `${joined(', ', [group.label, group.note])}: ${series.map(({ name }, index) => `${formatCount(group.values[index] ?? 0)} ${name.toLowerCase()}`).join(', ')}`,
  );

  return (
    <div className="stack tight">
      <svg
        className="column-chart"
        height={TOP + PLOT + (groups.some((group) => group.note) ? 34 : 20)}
        role="img"
        aria-label={`${label}. ${words.join('; ')}`}
      >
        <line x2="100%" y1={TOP + PLOT} y2={TOP + PLOT} />
        {groups.map((group, at) => {
          const middle = slot * (at + 0.5);
          return (
            <g key={at}>
              <title>{words[at]}</title>
              {series.map(({ name, tone }, index) => {
                const value = group.values[index] ?? 0;
                const height = value > 0 ? Math.max(2, (value / most) * PLOT) : 0;
                const left = middle + width * (index - series.length / 2);
                return (
                  <g key={name} className={`tone-${tone}`}>
                    <rect
                      x={`${left + width * 0.06}%`}
                      y={TOP + PLOT - height}
                      width={`${width * 0.88}%`}
                      height={height}
                      rx="2"
                    />
                    {(value > 0 || series.length > 1) && (
                      <text x={`${left + width / 2}%`} y={TOP + PLOT - height - 4}>
                        {formatCount(value)}
                      </text>
                    )}
                  </g>
                );
              })}
              {(groups.length - 1 - at) % labelEvery === 0 && (
                <text x={`${middle}%`} y={TOP + PLOT + 15}>
                  {group.label}
                </text>
              )}
              {group.note && (
                <text x={`${middle}%`} y={TOP + PLOT + 29}>
                  {group.note}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      {series.length > 1 && (
        <div className="legend" aria-hidden="true">
          {series.map(({ name, tone }) => (
            <Badge key={name} tone={tone} bare>
              <span className="swatch" />
              {name}
            </Badge>
          ))}
        </div>
      )}
    </div>
  );
}
