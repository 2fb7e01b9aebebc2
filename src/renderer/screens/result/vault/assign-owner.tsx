import { useState, type ReactNode } from 'react';
import { counted } from '../../../../shared/format.ts';
import { FormDialog } from '../../../components/dialog.tsx';
import { TextField } from '../../../components/fields.tsx';
import { useCommand } from '../../../data/use-command.ts';
import { refreshQueries } from '../../../data/use-query.ts';

interface Props {
  auditId: string;
  folders: string[];
  onSaved: () => void;
  onClose: () => void;
}

export function AssignOwner({ auditId, folders, onSaved, onClose }: Props): ReactNode {
  const [owner, setOwner] = useState('');
  const save = useCommand('setMarks');

  async function submit(): Promise<void> {
    if (!(await save.run({ id: auditId, target: { folders }, marks: { owner } })).ok) return;
    void refreshQueries();
    onSaved();
    onClose();
  }

  return (
    <FormDialog
      title={`Assign an owner to ${counted(folders.length, 'folder')}`}
      action="Assign"
      pending={save.pending}
      problem={save.problem}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Owner"
        hint="With an email address, as in Accounts <accounts@example.com>, the handout's draft is addressed. Leave it empty to remove the owner."
        maxLength={200}
        value={owner}
        onChange={setOwner}
      />
    </FormDialog>
  );
}
