import { useState, type ReactNode } from 'react';
import type { Marks } from '../../../../shared/marks.ts';
import type { QueryInput } from '../../../../shared/queries.ts';
import { CommandDialog, DialogButton } from '../../../components/dialog.tsx';
import { OptionalSelect } from '../../../components/fields.tsx';
import { OwnerField } from '../../../components/owner-field.tsx';
import { call } from '../../../data/bridge.ts';

interface Props {
  auditId: string;
  name: string;
  target: QueryInput<'setMarks'>['target'];
  marks: Marks;
}

export function EditMarks(props: Props): ReactNode {
  return (
    <DialogButton
      small
      aria-label={`Edit the owner and importance of ${props.name}`}
      dialog={(close) => <MarksDialog {...props} onClose={close} />}
    >
      Edit…
    </DialogButton>
  );
}

function MarksDialog({ auditId, name, target, marks, onClose }: Props & { onClose: () => void }): ReactNode {
  const [edited, setEdited] = useState(marks);
  const isFolder = 'folder' in target;

  const isTopFolder = isFolder && !target.folder.includes('/');
  const inherited = isFolder ? 'Same as the folder it is in' : 'Same as its folder';
  const choice = (key: 'critical' | 'inScope', label: string, usual: string): ReactNode => (
    <OptionalSelect
      label={label}
      none={isTopFolder ? `${usual} (default)` : inherited}
      value={edited[key]?.toString()}
      options={[
        ['true', 'Yes'],
        ['false', 'No'],
      ]}
      onChange={(chosen) => setEdited({ ...edited, [key]: chosen ? chosen === 'true' : null })}
    />
  );

  return (
    <CommandDialog
      title="Owner and importance"
      action="Save"
      run={() => call('setMarks', { id: auditId, target, marks: edited })}
      onClose={onClose}
    >
      <p className="muted">
        For <strong>{name}</strong>
        {isFolder && ' and everything in it'}. Critical entries rank higher, and those out of scope lower.
        Unless you say otherwise, entries are in scope and not critical. This carries to later audits.
      </p>
      <OwnerField
        hint="Who fixes it. Each owner gets a handout."
        value={edited.owner ?? ''}
        onChange={(owner) => setEdited({ ...edited, owner })}
      />
      <div className="pair">
        {choice('critical', 'Critical', 'No')}
        {choice('inScope', 'In scope', 'Yes')}
      </div>
    </CommandDialog>
  );
}
