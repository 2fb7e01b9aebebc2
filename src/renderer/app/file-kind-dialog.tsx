import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../shared/format.ts';
import type { ChosenFile } from '../../shared/ipc.ts';
import { AUDIT_KINDS, type AuditKind } from '../../shared/verdicts.ts';
import { KIND_ICONS } from '../components/audit-labels.tsx';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { useApp } from './context.ts';

const CONTENTS: Record<AuditKind, string> = {
  vault: 'Passwords from a manager or browser',
  cards: 'Payment cards',
  emails: 'Email addresses',
};

/** A CSV file can hold anything, and the kind of audit decides what is sent, so the user says which. */
export default function FileKindDialog({
  files,
  onClose,
}: {
  files: ChosenFile[];
  onClose: () => void;
}): ReactNode {
  const { navigate } = useApp();
  const only = files.length === 1 ? files[0] : undefined;
  return (
    <Dialog title={only ? 'What is in this file?' : 'What is in these files?'} onClose={onClose}>
      <p className="muted">{only?.name ?? counted(files.length, 'file')}</p>
      <div className="stack tight choices">
        {AUDIT_KINDS.map((kind) => (
          <Button
            key={kind}
            icon={KIND_ICONS[kind]}
            onPress={() => navigate({ screen: 'new', kind, start: files })}
          >
            {CONTENTS[kind]}
          </Button>
        ))}
        {only && (
          <Button icon={BadgeCheck} onPress={() => navigate({ screen: 'verify', file: only })}>
            An evidence pack to verify
          </Button>
        )}
      </div>
    </Dialog>
  );
}
