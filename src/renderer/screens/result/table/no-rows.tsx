import { CircleCheckBig, CircleQuestionMark, Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { endOfList, type SeriesSummary } from '../../../../shared/series-summary.ts';
import type { TaskProgress } from '../../../../shared/tasks.ts';
import { Button } from '../../../components/button.tsx';
import { NoMatches } from '../../../components/no-matches.tsx';
import { Empty, Loading } from '../../../components/states.tsx';

/** What the list of open tasks needs for its end. */
export interface ListEnd {
  summary: SeriesSummary;
  onShowAll: () => void;
  onShowAddresses: () => void;
}

interface Props {
  audit: AuditSummary;
  progress: TaskProgress | undefined;
  onClear: () => void;
  end?: ListEnd;
}

export function NoRows({ audit, progress, onClear, end }: Props): ReactNode {
  if (auditView(audit).items === 0)
    return (
      <Empty icon={Inbox} title="No rows were saved">
        The audit stopped before any row had been read.
      </Empty>
    );
  if (end && !progress) return <Loading />;
  if (!end || progress?.open !== 0) return <NoMatches onClear={onClear} />;
  const { title, caveat, tone } = endOfList(audit, end.summary, progress);
  return (
    <Empty
      icon={tone === 'good' ? CircleCheckBig : CircleQuestionMark}
      tone={tone}
      title={title}
      actions={
        end.summary.addresses.open > 0 ? (
          <Button onPress={end.onShowAddresses}>Show the addresses</Button>
        ) : (
          <Button onPress={end.onShowAll}>Show everything</Button>
        )
      }
    >
      {caveat}
    </Empty>
  );
}
