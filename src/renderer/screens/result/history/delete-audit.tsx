import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { formatUtc } from '../../../../shared/format.ts';
import { notify } from '../../../app/toasts.tsx';
import { IconButton } from '../../../components/button.tsx';
import { CommandDialog } from '../../../components/dialog.tsx';
import { call } from '../../../data/bridge.ts';

export function DeleteAudit({ audit, onDeleted }: { audit: AuditSummary; onDeleted: () => void }): ReactNode {
  const [asking, setAsking] = useState(false);

  function leave(): void {
    onDeleted();
    notify({ text: `Deleted “${audit.name}”.` });
  }

  return (
    <>
      <IconButton icon={Trash2} label={`Delete ${audit.name}`} onPress={() => setAsking(true)} />
      {asking && (
        <CommandDialog
          title="Delete this audit?"
          action="Delete"
          danger
          run={() => call('deleteAudit', { id: audit.id })}
          onDone={leave}
          onClose={() => setAsking(false)}
        >
          <p>
            <strong>{audit.name}</strong>, of {formatUtc(audit.startedAt)}, will be removed for good. Reports
            that you saved and the activity log are not affected.
          </p>
        </CommandDialog>
      )}
    </>
  );
}
