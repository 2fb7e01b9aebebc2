import { useState, type ReactNode } from 'react';
import {
  KIND_ROLES,
  type ColumnChoice,
  type ColumnRole,
  type ColumnSketch,
} from '../../../shared/columns.ts';
import { KIND_FACTS } from '../../../shared/kinds.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import { Banner } from '../../components/banner.tsx';
import { FormDialog } from '../../components/dialog.tsx';
import { OptionalSelect, Toggle } from '../../components/fields.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import type { Columns } from './use-draft.ts';

export const ROLE_WORDS: Record<ColumnRole, string> = {
  password: 'Password',
  title: 'Title',
  site: 'Site',
  username: 'Username',
  folder: 'Folder',
  totp: 'One-time code',
  number: 'Card number',
  id: 'Your ID',
  reference: 'Second ID',
  expiry: 'Expiry date',
  expiryMonth: 'Expiry month',
  expiryYear: 'Expiry year',
  first8: 'First 8 digits',
  last4: 'Last 4 digits',
  address: 'Email address',
};

/** What stands in the way of using these columns, if anything. */
function fault(kind: AuditKind, roles: ColumnChoice['roles']): string | undefined {
  const secret = roles.password ?? roles.number ?? roles.address ?? (roles.last4 && roles.first8);
  if (!secret) return `Choose the column with ${KIND_FACTS[kind].mainColumn}.`;
  const uses = Object.values(roles).filter((position) => position === secret).length;
  return uses > 1
    ? `Column ${secret} holds what is checked, so it cannot be used for anything else.`
    : undefined;
}

export function describeColumn({ position, header, shape }: ColumnSketch): string {
  return `Column ${position}: ${header ?? shape}`;
}

export function carriableColumns({ columns, carry }: ColumnChoice): ColumnSketch[] {
  return carry ? columns.filter(({ position }) => !carry.refused.includes(position)) : [];
}

interface Props {
  kind: AuditKind;
  choice: ColumnChoice;
  /** Why the columns could not be worked out. */
  cause?: string;
  pending?: boolean;
  onPick: (columns: Columns) => void;
  onClose: () => void;
  children?: ReactNode;
}

export function ColumnPicker({ kind, choice, cause, pending, onPick, onClose, children }: Props): ReactNode {
  const [roles, setRoles] = useState(choice.roles);
  const [hasHeader, setHasHeader] = useState(choice.hasHeader);
  const [carry, setCarry] = useState(choice.carry?.chosen ?? []);
  const carriable = carriableColumns(choice);
  const obstacle = fault(kind, roles);
  const options = choice.columns.map((column) => [String(column.position), describeColumn(column)] as const);
  const submit = (): void =>
    onPick({
      hasHeader,
      carry,
      roles: Object.fromEntries(KIND_ROLES[kind].map((role) => [role, roles[role] ?? null])),
    });

  return (
    <FormDialog
      title="Choose the columns"
      action="Use these columns"
      wide
      disabled={Boolean(obstacle)}
      pending={pending}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="muted">{cause} Cells may hold secrets, so only their shape is shown.</p>
      <PlainTable
        label="Columns in the file"
        rows={choice.columns}
        rowKey={(column) => column.position}
        columns={[
          { name: 'Column', width: 84, cell: (column) => column.position },
          {
            name: 'Header',
            cell: (column) => column.header ?? <span className="muted">Not recognised</span>,
          },
          { name: 'Looks like', cell: (column) => column.shape },
        ]}
      />
      <div className="pair">
        {KIND_ROLES[kind].map((role) => (
          <OptionalSelect
            key={role}
            label={ROLE_WORDS[role]}
            none="No such column"
            options={options}
            value={roles[role]?.toString()}
            onChange={(position) => setRoles({ ...roles, [role]: position && Number(position) })}
          />
        ))}
      </div>
      {carriable.length > 0 && (
        <fieldset className="carry">
          <legend className="field-label">Carry into the results</legend>
          <small>
            Kept only for rows with a match. Columns that may hold card numbers, security codes or passwords
            are not offered.
          </small>
          <div className="pair">
            {carriable.map((column) => (
              <Toggle
                key={column.position}
                box
                label={describeColumn(column)}
                checked={carry.includes(column.position)}
                onChange={(checked) =>
                  setCarry(
                    checked
                      ? [...carry, column.position].sort((first, second) => first - second)
                      : carry.filter((other) => other !== column.position),
                  )
                }
              />
            ))}
          </div>
        </fieldset>
      )}
      <Toggle
        label="The first row holds the columns’ names"
        hint="When this is off, the first row is audited like the rest."
        checked={hasHeader}
        onChange={setHasHeader}
      />
      {children}
      {obstacle && (
        <Banner tone="info" role="status">
          {obstacle}
        </Banner>
      )}
    </FormDialog>
  );
}
