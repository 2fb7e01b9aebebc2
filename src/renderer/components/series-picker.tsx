import { useState, type ReactNode } from 'react';
import type { AuditKind } from '../../shared/verdicts.ts';
import { useApp } from '../app/context.ts';
import { OptionalSelect, TextField } from './fields.tsx';

interface Props {
  kind: AuditKind;
  value: string;
  /** The name to start from when the user asks for a new series. */
  newName: string;
  hint?: string;
  onChange: (series: string) => void;
}

/** One of the series of this kind, or a new one by name. */
export function SeriesPicker({ kind, value, newName, hint, onChange }: Props): ReactNode {
  const own = (useApp().audits.data ?? []).filter((audit) => audit.kind === kind);
  const names = [...new Set(own.map(({ series }) => series))].sort((first, second) =>
    first.localeCompare(second),
  );
  // A new name may pass through an existing one while it is typed.
  const [typing, setTyping] = useState(false);
  const isNew = typing || !names.includes(value);
  return (
    <div className="stack tight">
      <div className="pair">
        {names.length > 0 && (
          <OptionalSelect
            label="Series"
            none="A new series"
            value={isNew ? undefined : value}
            options={names.map((name) => [name, name])}
            onChange={(chosen) => {
              setTyping(false);
              onChange(chosen ?? newName);
            }}
          />
        )}
        {isNew && (
          <TextField
            label="New series"
            maxLength={200}
            value={value}
            onChange={(name) => {
              setTyping(true);
              onChange(name);
            }}
          />
        )}
      </div>
      {hint && <small>{hint}</small>}
    </div>
  );
}
