import { useState, type ReactNode } from 'react';
import { counted } from '../../../../shared/format.ts';
import { CommandDialog } from '../../../components/dialog.tsx';
import { TextField } from '../../../components/fields.tsx';

interface Props {
  auditId: string;
  folders: string[];
  onSaved: () => void;
  onClose: () => void;
}

export function AssignOwner({ auditId, folders, onSaved, onClose }: Props): ReactNode {
  const [owner, setOwner] = useState('');

  return (
    <CommandDialog
      title={`Assign an owner to ${counted(folders.length, 'folder')}`}
      action="Assign"
      command="setMarks"
      input={{ id: auditId, target: { folders }, marks: { owner } }}
      onDone={onSaved}
      onClose={onClose}
    >
      <TextField
        label="Owner"
        hint="With an email address, as in Accounts <accounts@example.com>, the handout's draft is addressed. Leave it empty to remove the owner."
        maxLength={200}
        value={owner}
        onChange={setOwner}
      />
    </CommandDialog>
  );
}
