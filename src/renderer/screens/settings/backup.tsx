import { ArchiveRestore, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CallOutputs } from '../../../shared/ipc.ts';
import { PASSPHRASE_ADVICE } from '../../../shared/workspaces.ts';
import { useApp } from '../../app/context.ts';
import { notify } from '../../app/toasts.tsx';
import { Button } from '../../components/button.tsx';
import { DialogButton, CommandDialog } from '../../components/dialog.tsx';
import { PasswordField } from '../../components/fields.tsx';
import { announceSaved } from '../../components/files.ts';
import { RestoreBackup } from '../../components/restore-backup.tsx';
import { call } from '../../data/bridge.ts';

export function Backup(): ReactNode {
  const { audits } = useApp();
  const hasAudits = audits.data?.length !== 0;
  return (
    <>
      <div className="row">
        <DialogButton icon={Download} dialog={(close) => <BackupDialog onClose={close} />}>
          Back up…
        </DialogButton>
        <RestoreBackup>
          {(start) => (
            <Button icon={ArchiveRestore} isDisabled={hasAudits} onPress={start}>
              Restore…
            </Button>
          )}
        </RestoreBackup>
      </div>
      {hasAudits && (
        <small>
          A backup is restored only into a workspace with no audits. Create one at the top of the sidebar.
        </small>
      )}
    </>
  );
}

function BackupDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { workspace } = useApp();
  const [password, setPassword] = useState('');
  const [again, setAgain] = useState('');
  function tell(saved: CallOutputs['saveBackup']): boolean {
    announceSaved(saved?.file ?? null);
    for (const text of saved?.notes ?? []) notify({ text, stays: true });
    return saved !== null;
  }

  return (
    <CommandDialog
      title="Back up this workspace"
      action="Save the backup…"
      disabled={!password || password !== again}
      run={() => call('saveBackup', { password })}
      onDone={tell}
      onClose={onClose}
    >
      <p>
        The file holds the audits, report settings and data key of <strong>{workspace.data?.name}</strong>,
        and no service credentials.
      </p>
      <PasswordField label="Passphrase" hint={PASSPHRASE_ADVICE} value={password} onChange={setPassword} />
      <PasswordField
        label="The same again"
        hint={password.startsWith(again) ? undefined : 'The two differ.'}
        value={again}
        onChange={setAgain}
      />
    </CommandDialog>
  );
}
