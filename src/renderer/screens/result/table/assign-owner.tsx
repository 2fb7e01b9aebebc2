import { useState, type ReactNode } from 'react';
import type { QueryInput } from '../../../../shared/queries.ts';
import { CommandDialog } from '../../../components/dialog.tsx';
import { OwnerField } from '../../../components/owner-field.tsx';
import { call } from '../../../data/bridge.ts';

interface Props {
  auditId: string;
  target: QueryInput<'setMarks'>['target'];
  name: string;
  onSaved: (count: number) => void;
  onClose: () => void;
}

export function AssignOwner({ auditId, target, name, onSaved, onClose }: Props): ReactNode {
  const [owner, setOwner] = useState('');

  return (
    <CommandDialog
      title={`Assign an owner to ${name}`}
      action="Assign"
      run={() => call('setMarks', { id: auditId, target, marks: { owner } })}
      onDone={onSaved}
      onClose={onClose}
    >
      <OwnerField
        hint="A name, an address or both, as in Accounts <accounts@example.com>. Leave it empty to remove the owner."
        value={owner}
        onChange={setOwner}
      />
    </CommandDialog>
  );
}
