import { useState, type ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { FormDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { Sentences } from '../../components/page.tsx';
import { call } from '../../data/bridge.ts';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries } from '../../data/use-query.ts';

interface Props {
  onClose: () => void;
}

/** Asks again for all that failed while the workspace was shut. */
export function useReopen(): () => Promise<void> {
  const { state } = useApp();
  return () => {
    state.reload();
    return refreshQueries();
  };
}

export function RestoreKeyDialog({ onClose }: Props): ReactNode {
  const [key, setKey] = useState('');
  const restore = useCommand('restoreKey');
  const reopen = useReopen();
  return (
    <FormDialog
      title="Give the recovery key"
      action="Open the workspace"
      disabled={!key.trim()}
      pending={restore.pending}
      problem={restore.problem}
      onSubmit={async () => (await restore.run({ key })).ok && reopen()}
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
    </FormDialog>
  );
}

export function PresentKeyDialog({ onClose }: Props): ReactNode {
  const choose = useCommand('usePresentKey');
  const reopen = useReopen();
  return (
    <FormDialog
      title="Use the present key?"
      action="Encrypt under this key"
      danger
      pending={choose.pending}
      problem={choose.problem}
      onSubmit={async () => (await choose.run({})).ok && reopen()}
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
    </FormDialog>
  );
}

export function SetAsideDialog({ onClose }: Props): ReactNode {
  const { notify } = useApp();
  const setAside = useCommand('setAside');
  const reopen = useReopen();

  async function submit(): Promise<void> {
    const moved = await setAside.run({});
    if (!moved.ok) return;
    const { name, token } = moved.value;
    notify({
      text: `The database is kept in the folder ${name}.`,
      action: { label: 'Show in folder', run: () => void call('revealFile', { file: token }) },
      stays: true,
    });
    await reopen();
  }

  return (
    <FormDialog
      title="Set the database aside?"
      action="Set aside and start afresh"
      pending={setAside.pending}
      problem={setAside.problem}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        The workspace starts again with no audits, decisions or report settings. Nothing is deleted: the
        database moves to a folder of its own, inside the data folder.
      </p>
    </FormDialog>
  );
}
