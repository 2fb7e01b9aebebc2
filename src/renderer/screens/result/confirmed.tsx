import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { confirmedLines } from '../../../shared/confirmed.ts';
import { Banner } from '../../components/banner.tsx';
import { useQuery } from '../../data/use-query.ts';

const TONES = { fixed: 'good', unchanged: 'danger', changed: 'warning' } as const;

/** What the audit showed of the fixes made before it, by name. With none, it draws nothing. */
export function Confirmed({ audit }: { audit: Pick<AuditSummary, 'id' | 'kind'> }): ReactNode {
  const { data } = useQuery('confirmed', { id: audit.id });
  return (data ? confirmedLines(data, audit.kind) : []).map(({ outcome, title, names }) => (
    <Banner
      key={outcome}
      tone={TONES[outcome]}
      icon={outcome === 'fixed' ? CircleCheck : undefined}
      title={title}
    >
      {names}
    </Banner>
  ));
}
