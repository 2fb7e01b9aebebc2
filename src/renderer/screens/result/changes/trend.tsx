import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { formatDay } from '../../../../shared/format.ts';
import { DemoBadge } from '../../../components/audit-labels.tsx';
import { ProblemBanner } from '../../../components/banner.tsx';
import { ColumnChart } from '../../../components/charts/column-chart.tsx';
import { Panel } from '../../../components/page.tsx';
import { useQuery } from '../../../data/use-query.ts';

const MOST_POINTS = 8;
const SERIES = [
  { key: 'matched', name: 'Matched', tone: 'exposed' },
  { key: 'notChecked', name: 'Not checked', tone: 'not-checked' },
  { key: 'weak', name: 'Weak', tone: 'info' },
  { key: 'reused', name: 'Reused', tone: 'neutral' },
] as const;

export function Trend({ audit }: { audit: AuditSummary }): ReactNode {
  const { data = [], problem } = useQuery('trend', { id: audit.id });
  if (data.length < 2) return <ProblemBanner problem={problem} />;
  const series = SERIES.slice(0, audit.kind === 'vault' ? undefined : 2);
  return (
    <Panel
      title={`Trend of ${audit.series}`}
      aside={
        <span className="row">
          {data.length > MOST_POINTS && (
            <small>
              The last {MOST_POINTS} of {data.length} audits
            </small>
          )}
          {audit.demo && <DemoBadge />}
        </span>
      }
    >
      <ColumnChart
        label="Trend"
        series={series}
        groups={data.slice(-MOST_POINTS).map((point) => ({
          label: formatDay(point.startedAt),
          note: [point.id === audit.id && 'this audit', !point.complete && 'incomplete']
            .filter(Boolean)
            .join(', '),
          values: series.map(({ key }) => point[key]),
        }))}
      />
    </Panel>
  );
}
