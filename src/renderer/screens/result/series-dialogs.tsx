import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { notify } from '../../app/toasts.tsx';
import { CommandDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { SeriesPicker } from '../../components/series-picker.tsx';
import { call } from '../../data/bridge.ts';

interface DialogProps {
  audit: AuditSummary;
  onClose: () => void;
}

export function RenameDialog({ audit: { kind, series }, onClose }: DialogProps): ReactNode {
  const [to, setTo] = useState(series);
  return (
    <CommandDialog
      title="Rename the series"
      action="Rename"
      onClose={onClose}
      run={() => call('renameSeries', { kind, name: series, to })}
    >
      <TextField label="Name" required maxLength={200} value={to} onChange={setTo} />
    </CommandDialog>
  );
}

export function MoveDialog({ audit: { id, kind, name, series }, onClose }: DialogProps): ReactNode {
  const [to, setTo] = useState(series);
  return (
    <CommandDialog
      title="Move to another series"
      action="Move"
      disabled={to === series || !to.trim()}
      onClose={onClose}
      run={() => call('moveAudit', { id, to })}
      onDone={() => notify({ text: `Moved “${name}” to “${to.trim()}”.` })}
    >
      <SeriesPicker kind={kind} value={to} newName="" onChange={setTo} />
      <p>
        <strong>{name}</strong> moves with its re-checks and the decisions made in it. It takes the other
        series' owners and marks.
      </p>
    </CommandDialog>
  );
}

export function ForgetDialog({ audit: { id }, onClose }: DialogProps): ReactNode {
  return (
    <CommandDialog
      title="Turn off re-checks?"
      action="Turn off"
      danger
      run={() => call('forgetAudit', { id })}
      onDone={() => notify({ text: 'What was kept for re-checks has been wiped.' })}
      onClose={onClose}
    >
      <p>
        The look-ups that were kept for re-checks are wiped, so checking again will take the file. The audit
        and its results stay.
      </p>
    </CommandDialog>
  );
}
