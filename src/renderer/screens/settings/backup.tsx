import { ArchiveRestore, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { PASSPHRASE_ADVICE } from '../../../shared/workspaces.ts';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { FormDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { RestoreBackup } from '../../components/restore-backup.tsx';
import { useAnnounceSaved } from '../../components/use-files.ts';
import { useCommand } from '../../data/use-command.ts';

export function Backup(): ReactNode {
  const { audits } = useApp();
  const [backingUp, setBackingUp] = useState(false);
  const hasAudits = audits.data?.length !== 0;
  return (
    <>
      <div className="row">
        <Button icon={Download} onPress={() => setBackingUp(true)}>
          Back up…
        </Button>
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
      {backingUp && <BackupDialog onClose={() => setBackingUp(false)} />}
    </>
  );
}

function BackupDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { notify, workspace } = useApp();
  const announce = useAnnounceSaved();
  const [password, setPassword] = useState('');
  const [again, setAgain] = useState('');
  const save = useCommand('saveBackup');

  async function submit(): Promise<void> {
    const saved = await save.run({ password });
    if (!saved.ok || !saved.value) return;
    announce({ ok: true, value: saved.value.file });
    for (const text of saved.value.notes) notify({ text, stays: true });
    onClose();
  }

  return (
    <FormDialog
      title="Back up this workspace"
      action="Save the backup…"
      disabled={!password || password !== again}
      pending={save.pending}
      problem={save.problem}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        The file holds the audits, report settings and data key of <strong>{workspace.data?.name}</strong>,
        and no service credentials.
      </p>
      <TextField
        label="Passphrase"
        hint={PASSPHRASE_ADVICE}
        type="password"
        maxLength={2000}
        value={password}
        onChange={setPassword}
      />
      <TextField
        label="The same again"
        hint={password.startsWith(again) ? undefined : 'The two differ.'}
        type="password"
        maxLength={2000}
        value={again}
        onChange={setAgain}
      />
    </FormDialog>
  );
}
