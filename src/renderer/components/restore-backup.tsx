import { useState, type ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import { counted, formatUtc } from '../../shared/format.ts';
import type { ChosenFile } from '../../shared/ipc.ts';
import { useApp } from '../app/context.ts';
import { notify } from '../app/toasts.tsx';
import { call } from '../data/bridge.ts';
import { refreshQueries } from '../data/use-query.ts';
import { FormDialog } from './dialog.tsx';
import { PasswordField } from './fields.tsx';
import { chooseFiles } from './files.ts';

/** Asks for a backup and its passphrase. `children` draws the control that starts it. */
export function RestoreBackup({ children }: { children: (start: () => void) => ReactNode }): ReactNode {
  const [file, setFile] = useState<ChosenFile>();
  return (
    <>
      {children(() => void chooseFiles('backup').then(([chosen]) => setFile(chosen)))}
      {file && <RestoreDialog file={file} onClose={() => setFile(undefined)} />}
    </>
  );
}

function RestoreDialog({ file, onClose }: { file: ChosenFile; onClose: () => void }): ReactNode {
  const { navigate, state, workspace } = useApp();
  const [password, setPassword] = useState('');

  async function submit(): Promise<Problem | void> {
    setPassword('');
    const restored = await call('restoreBackup', { file: file.token, password });
    if (!restored.ok) return restored.problem;
    const { audits, createdAt, notes } = restored.value;
    state.reload();
    await refreshQueries();
    navigate({ screen: 'overview' });
    const text = `Restored ${counted(audits, 'audit')}, as of ${formatUtc(createdAt)}.`;
    notify({ text: [text, ...notes].join(' '), stays: notes.length > 0 });
  }

  return (
    <FormDialog
      title="Restore a backup"
      action="Restore"
      disabled={!password}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        The audits, report settings and data key in <strong>{file.name}</strong> will become those of the
        workspace <strong>{workspace.data?.name}</strong>.
      </p>
      <PasswordField label="Passphrase" value={password} onChange={setPassword} />
    </FormDialog>
  );
}
