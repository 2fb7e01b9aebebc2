import { useState, type ReactNode } from 'react';
import type { Problem } from '../../../shared/errors.ts';
import { MAX_WORKSPACE_NAME, tidyName, type WorkspaceInfo } from '../../../shared/workspaces.ts';
import { notify } from '../../app/toasts.tsx';
import { CommandDialog, FormDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { call } from '../../data/bridge.ts';
import { refreshQueries } from '../../data/use-query.ts';

interface Props {
  workspace: WorkspaceInfo;
  onClose: () => void;
}

/** Switches to the workspace that it has made. */
export function CreateWorkspace({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const [name, setName] = useState('');
  async function create(): Promise<Problem | void> {
    const created = await call('createWorkspace', { name });
    const shown = created.ok ? await call('showWorkspace', { id: created.value.id }) : created;
    if (!shown.ok) return shown.problem;
  }

  return (
    <FormDialog
      title="New workspace"
      action="Create"
      disabled={!name.trim()}
      onSubmit={create}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="The client or organisation. Nothing in one workspace shows in another."
        maxLength={MAX_WORKSPACE_NAME}
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}

export function RenameWorkspace({ workspace, onClose }: Props): ReactNode {
  const [name, setName] = useState(workspace.name);

  return (
    <CommandDialog
      title="Rename this workspace"
      action="Rename"
      disabled={!name.trim()}
      run={() => call('renameWorkspace', { id: workspace.id, name })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="A script that gives the present name to --workspace will need the new one."
        maxLength={MAX_WORKSPACE_NAME}
        value={name}
        onChange={setName}
      />
    </CommandDialog>
  );
}

export function DeleteWorkspace({ workspace: { id, name }, onClose }: Props): ReactNode {
  const [typedName, setTypedName] = useState('');

  return (
    <CommandDialog
      title="Delete this workspace?"
      action="Delete"
      danger
      disabled={tidyName(typedName) !== name}
      // One that fails part-way may still have changed the list.
      run={() => call('deleteWorkspace', { id, typedName }).finally(refreshQueries)}
      onDone={(note) => notify({ text: `The workspace is deleted. ${note ?? ''}`, stays: Boolean(note) })}
      onClose={onClose}
    >
      <p>
        <strong>{name}</strong> will be removed for good, with its audits, activity log and data key. Reports
        and backups that you saved are not affected.
      </p>
      <TextField
        label="Type its name to confirm"
        maxLength={MAX_WORKSPACE_NAME}
        value={typedName}
        onChange={setTypedName}
      />
    </CommandDialog>
  );
}
