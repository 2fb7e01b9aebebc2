import { CircleCheckBig, CircleQuestionMark, Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import { countedItems, type AuditSummary } from '../../../../shared/audits.ts';
import { counted, listed } from '../../../../shared/format.ts';
import type { TaskProgress } from '../../../../shared/tasks.ts';
import type { AuditKind } from '../../../../shared/verdicts.ts';
import { Button } from '../../../components/button.tsx';
import { NoMatches } from '../../../components/no-matches.tsx';
import { Empty } from '../../../components/states.tsx';

const AFTER_DONE: Record<AuditKind, string> = {
  vault: 'Check again, to confirm that the passwords have changed.',
  cards: 'The next file shows which cards have been replaced.',
  emails: 'An address comes back only if it is found in another exposure.',
};

interface Props {
  audit: AuditSummary;
  progress: TaskProgress | undefined;
  onClear: () => void;
  /** Set for the list of open tasks. */
  onShowAll?: () => void;
}

/** The end of the list. An empty table must never pass for a clean result, so it says what is still unproved. */
export function NoRows({ audit, progress, onClear, onShowAll }: Props): ReactNode {
  const { items, verdicts, kinds } = auditView(audit);
  if (items === 0)
    return (
      <Empty icon={Inbox} title="No rows were saved">
        The audit stopped before any row had been read.
      </Empty>
    );
  if (!onShowAll || progress?.open !== 0) return <NoMatches onClear={onClear} />;
  const { done, decided, fixed } = progress;
  const unchecked = kinds.flatMap((kind) => {
    const count = audit.totals.items[kind]['not-checked'];
    return count > 0 ? countedItems(count, kind) : [];
  });
  const isSure = verdicts['not-checked'] === 0 && audit.status === 'complete';
  const finished = done + decided + fixed > 0 ? 'You have finished the list' : 'Nothing to do';
  return (
    <Empty
      icon={isSure || done > 0 ? CircleCheckBig : CircleQuestionMark}
      tone={isSure || done > 0 ? 'good' : 'warning'}
      title={isSure || done + decided + fixed > 0 ? finished : 'Nothing to do so far'}
      actions={<Button onPress={onShowAll}>Show everything</Button>}
    >
      {[
        done > 0 && AFTER_DONE[audit.kind],
        fixed > 0 && `${counted(fixed, 'task is', 'tasks are')} confirmed fixed.`,
        decided > 0 &&
          `${counted(decided, 'task has', 'tasks have')} another decision, which changes no verdict.`,
        unchecked.length > 0 && `${listed(unchecked)} went unchecked, and may be exposed.`,
      ]
        .filter(Boolean)
        .join(' ')}
    </Empty>
  );
}
