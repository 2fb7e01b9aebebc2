import { CircleCheck, RotateCcw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { confirmedLines } from '../../../shared/confirmed.ts';
import { useQuery } from '../../data/use-query.ts';

const LOOKS = {
  fixed: { tone: 'good', Icon: CircleCheck },
  unchanged: { tone: 'danger', Icon: RotateCcw },
  changed: { tone: 'warning', Icon: TriangleAlert },
};

/** What the audit showed of the fixes made before it, by name. With none, it draws nothing. */
export function Confirmed({ audit: { id, kind } }: { audit: AuditSummary }): ReactNode {
  const { data } = useQuery('confirmed', { id });
  return (data ? confirmedLines(data, kind) : []).map(({ outcome, title, names }) => {
    const { tone, Icon } = LOOKS[outcome];
    return (
      <p key={outcome} className={`confirmed tone-${tone}`}>
        <Icon className="ink" />
        <span className="truncate" title={names}>
          <strong className="ink">{title}</strong> {names}
        </span>
      </p>
    );
  });
}
