import { GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { useApp } from '../../../app/context.ts';
import { auditOption, earlierAudits } from '../../../components/audit-labels.tsx';
import { OptionalSelect } from '../../../components/fields.tsx';
import { Empty, Loading } from '../../../components/states.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { Comparison } from './comparison.tsx';
import { Trend } from './trend.tsx';

export function Changes({ audit }: { audit: AuditSummary }): ReactNode {
  const { audits, route } = useApp();
  const all = audits.data ?? [];
  const since = route?.screen === 'audit' ? route.since : undefined;
  const [chosen, setChosen] = useState<{ id: string | undefined } | undefined>(
    since ? { id: since } : undefined,
  );
  const previous = useQuery('previousAudit', { id: audit.id });
  const earlier = earlierAudits(all, audit);
  const old = chosen ? earlier.find(({ id }) => id === chosen.id) : previous.data;
  if (previous.data === undefined && !previous.problem) return <Loading />;
  return (
    <>
      <Trend audit={audit} />
      {earlier.length > 0 && (
        <OptionalSelect
          label="Compare with"
          none="Choose an earlier audit"
          value={old?.id}
          options={earlier.map(auditOption)}
          onChange={(id) => setChosen({ id })}
        />
      )}
      {old ? (
        <Comparison key={old.id} old={old} audit={audit} />
      ) : (
        <div className="card">
          <Empty
            icon={GitCompareArrows}
            title={earlier.length > 0 ? 'No earlier audit is chosen' : 'Nothing to compare with yet'}
          >
            Audit a later file of this series, and this shows what is new, what is still open and what has
            been fixed.
          </Empty>
        </div>
      )}
    </>
  );
}
