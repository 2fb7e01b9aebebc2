import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { Button } from '../../components/button.tsx';
import { CommandDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { SeriesPicker } from '../../components/series-picker.tsx';

interface DialogProps {
  audit: AuditSummary;
  onClose: () => void;
}

/** The audit's series, which can be renamed or changed for another. */
export function SeriesActions({ audit }: { audit: AuditSummary }): ReactNode {
  const [asking, setAsking] = useState<'rename' | 'move'>();
  const close = (): void => setAsking(undefined);
  return (
    <div className="row">
      <span className="grow">{audit.series}</span>
      <Button small onPress={() => setAsking('rename')}>
        Rename…
      </Button>
      <Button small onPress={() => setAsking('move')}>
        Move this audit…
      </Button>
      {asking === 'rename' && <RenameDialog audit={audit} onClose={close} />}
      {asking === 'move' && <MoveDialog audit={audit} onClose={close} />}
    </div>
  );
}

function RenameDialog({ audit: { kind, series }, onClose }: DialogProps): ReactNode {
  const [to, setTo] = useState(series);
  return (
    <CommandDialog
      title="Rename the series"
      action="Rename"
      onClose={onClose}
      command="renameSeries"
      input={{ kind, name: series, to }}
    >
      <TextField label="Name" required maxLength={200} value={to} onChange={setTo} />
    </CommandDialog>
  );
}

function MoveDialog({ audit: { id, kind, series }, onClose }: DialogProps): ReactNode {
  const [to, setTo] = useState(series);
  return (
    <CommandDialog
      title="Move to another series"
      action="Move"
      disabled={to === series}
      onClose={onClose}
      command="moveAudit"
      input={{ id, to }}
    >
      <SeriesPicker kind={kind} value={to} newName="" onChange={setTo} />
      <p>Its re-checks and the decisions made in it move too. It takes the other series' owners and marks.</p>
    </CommandDialog>
  );
}
