import type { ReactNode } from 'react';
import { KIND_FACTS } from '../../../shared/kinds.ts';
import { AUDIT_KINDS, type AuditKind } from '../../../shared/verdicts.ts';
import { KIND_ICONS } from '../../components/audit-labels.tsx';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Select } from '../../components/fields.tsx';

interface Props {
  onChange: (kind: AuditKind) => void;
}

/** Corrects what a file was taken for. */
export function KindSelect({ kind, onChange }: Props & { kind: AuditKind }): ReactNode {
  const options = AUDIT_KINDS.map((option) => [option, KIND_FACTS[option].contents] as const);
  return <Select compact label="Read as" value={kind} options={options} onChange={onChange} />;
}

/** The kind of audit decides what is sent, so in doubt the user says which. */
export function KindDialog({
  name,
  onChange,
  onClose,
}: Props & { name: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title="What should be checked?" onClose={onClose}>
      <p className="muted">It is not clear from what is in {name}.</p>
      <div className="stack tight kind-choices">
        {AUDIT_KINDS.map((kind) => (
          <Button key={kind} icon={KIND_ICONS[kind]} onPress={() => onChange(kind)}>
            {KIND_FACTS[kind].contents}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
