import type { ReactNode } from 'react';
import { exposureDate, type AuditExposure } from '../../../shared/exposures.ts';
import { counted } from '../../../shared/format.ts';
import { ColumnChart } from '../../components/charts/column-chart.tsx';
import { Panel } from '../../components/page.tsx';

/** The longest axis, so that one mistaken date cannot stretch it. */
const MOST_YEARS = 20;

export function Timeline({ exposures }: { exposures: AuditExposure[] }): ReactNode {
  const years = exposures.flatMap(({ record }) => {
    const day = exposureDate(record?.date ?? null).latest;
    return day ? [Number.parseInt(day)] : [];
  });
  if (years.length === 0) return null;
  const last = Math.max(...years);
  const first = Math.max(Math.min(...years), last - MOST_YEARS + 1);
  const groups = Array.from({ length: last - first + 1 }, (_, index) => {
    const year = first + index;
    const earlier = index === 0 ? years.filter((other) => other < year).length : 0;
    return {
      label: earlier > 0 ? `to ${year}` : String(year),
      values: [earlier + years.filter((other) => other === year).length],
    };
  });
  const undated = exposures.length - years.length;
  return (
    <Panel
      title="Timeline"
      aside={
        <small>
          Exposures by year{undated > 0 && `, without ${counted(undated, 'exposure')} of unknown date`}
        </small>
      }
    >
      <ColumnChart label="Exposures by year" series={[{ name: 'Exposures', tone: 'info' }]} groups={groups} />
    </Panel>
  );
}
