import { useState, type ReactNode } from 'react';
import type { ChosenFile } from '../../../shared/ipc.ts';
import { useApp } from '../../app/context.ts';
import { notify } from '../../app/toasts.tsx';
import { CommandDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { showInFolder } from '../../components/files.ts';
import { Sentences } from '../../components/page.tsx';
import { call } from '../../data/bridge.ts';

interface Props {
  onClose: () => void;
}

export function RestoreKeyDialog({ onClose }: Props): ReactNode {
  const [key, setKey] = useState('');
  const { state } = useApp();
  return (
    <CommandDialog
      title="Give the recovery key"
      action="Open the workspace"
      disabled={!key.trim()}
      run={() => call('restoreKey', { key })}
      onDone={state.reload}
      onClose={onClose}
    >
      <div className="key-entry">
        <TextField
          label="Recovery key"
          hint="64 letters and digits. This computer keeps the key from then on."
          lines={2}
          maxLength={2000}
          value={key}
          onChange={setKey}
        />
      </div>
    </CommandDialog>
  );
}

export function PresentKeyDialog({ onClose }: Props): ReactNode {
  const { state } = useApp();
  return (
    <CommandDialog
      title="Use the present key?"
      action="Encrypt under this key"
      danger
      run={() => call('usePresentKey', {})}
      onDone={state.reload}
      onClose={onClose}
    >
      <p>Results, decisions and reports stay. This cannot be undone, and from then on:</p>
      <Sentences
        lines={[
          'Earlier audits cannot be re-checked, or show a fix.',
          'Evidence packs have another signer.',
          'Whoever has only the earlier key, such as a scheduled job, is shut out.',
        ]}
      />
    </CommandDialog>
  );
}

export function SetAsideDialog({ onClose }: Props): ReactNode {
  const { state } = useApp();
  function announce(folder: ChosenFile): void {
    notify({
      text: `The database is kept in the folder ${folder.name}.`,
      action: showInFolder(folder),
      stays: true,
    });
    state.reload();
  }

  return (
    <CommandDialog
      title="Set the database aside?"
      action="Set aside and start afresh"
      run={() => call('setAside', {})}
      onDone={announce}
      onClose={onClose}
    >
      <p>
        The workspace starts again with no audits, decisions or report settings. Nothing is deleted: the
        database moves to a folder of its own, inside the data folder.
      </p>
    </CommandDialog>
  );
}
