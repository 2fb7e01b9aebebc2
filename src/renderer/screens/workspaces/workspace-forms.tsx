import { useState, type ReactNode } from 'react';
import { MAX_WORKSPACE_NAME, tidyName, type WorkspaceInfo } from '../../../shared/workspaces.ts';
import { useApp } from '../../app/context.ts';
import { CommandDialog, FormDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries } from '../../data/use-query.ts';

interface Props {
  workspace: WorkspaceInfo;
  onClose: () => void;
}

/** Switches to the workspace that it has made. */
export function CreateWorkspace({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const [name, setName] = useState('');
  const create = useCommand('createWorkspace');
  const show = useCommand('showWorkspace');

  async function submit(): Promise<void> {
    const created = await create.run({ name });
    if (created.ok) await show.run({ id: created.value.id });
  }

  return (
    <FormDialog
      title="New workspace"
      action="Create"
      disabled={!name.trim()}
      pending={create.pending || show.pending}
      problem={create.problem ?? show.problem}
      onSubmit={submit}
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
      command="renameWorkspace"
      input={{ id: workspace.id, name }}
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
  const { notify } = useApp();
  const [typedName, setTypedName] = useState('');
  const remove = useCommand('deleteWorkspace');

  async function submit(): Promise<void> {
    const removed = await remove.run({ id, typedName });
    void refreshQueries();
    if (!removed.ok) return;
    notify({
      text: `The workspace is deleted. ${removed.value ?? ''}`,
      stays: removed.value ? true : undefined,
    });
    onClose();
  }

  return (
    <FormDialog
      title="Delete this workspace?"
      action="Delete"
      danger
      disabled={tidyName(typedName) !== name}
      pending={remove.pending}
      problem={remove.problem}
      onSubmit={submit}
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
    </FormDialog>
  );
}
