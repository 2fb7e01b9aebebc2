import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../shared/audits.ts';
import { formatUtc } from '../../shared/format.ts';
import { useApp } from '../app/context.ts';
import { useCommand } from '../data/use-command.ts';
import { refreshQueries } from '../data/use-query.ts';
import { IconButton } from './button.tsx';
import { FormDialog } from './dialog.tsx';

export function DeleteAudit({ audit }: { audit: AuditSummary }): ReactNode {
  const { navigate, notify } = useApp();
  const [asking, setAsking] = useState(false);
  const remove = useCommand('deleteAudit');

  async function confirm(): Promise<void> {
    if (!(await remove.run({ id: audit.id })).ok) return;
    navigate({ screen: 'history' });
    void refreshQueries();
    notify({ text: `Deleted “${audit.name}”.` });
  }

  return (
    <>
      <IconButton icon={Trash2} label={`Delete ${audit.name}`} onPress={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title="Delete this audit?"
          action="Delete"
          danger
          pending={remove.pending}
          problem={remove.problem}
          onSubmit={confirm}
          onClose={() => setAsking(false)}
        >
          <p>
            <strong>{audit.name}</strong>, of {formatUtc(audit.startedAt)}, will be removed for good. Reports
            that you saved and the activity log are not affected.
          </p>
        </FormDialog>
      )}
    </>
  );
}
