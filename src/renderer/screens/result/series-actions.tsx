import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { Button } from '../../components/button.tsx';
import { FormDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { SeriesPicker } from '../../components/series-picker.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries } from '../../data/use-query.ts';

interface DialogProps {
  audit: AuditSummary;
  onClose: () => void;
}

/** The audit's series, which can be renamed or changed for another. */
export function SeriesActions({ audit }: { audit: AuditSummary }): ReactNode {
  const [asking, setAsking] = useState<'rename' | 'move'>();
  function close(): void {
    setAsking(undefined);
    void refreshQueries();
  }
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
  const { run, pending, problem } = useCommand('renameSeries');
  const submit = async (): Promise<unknown> => (await run({ kind, name: series, to })).ok && onClose();
  return (
    <FormDialog
      title="Rename the series"
      action="Rename"
      {...{ pending, problem, onClose }}
      onSubmit={submit}
    >
      <TextField label="Name" required maxLength={200} value={to} onChange={setTo} />
    </FormDialog>
  );
}

function MoveDialog({ audit: { id, kind, series }, onClose }: DialogProps): ReactNode {
  const [to, setTo] = useState(series);
  const { run, pending, problem } = useCommand('moveAudit');
  const submit = async (): Promise<unknown> => (await run({ id, to })).ok && onClose();
  return (
    <FormDialog
      title="Move to another series"
      action="Move"
      disabled={to === series}
      {...{ pending, problem, onClose }}
      onSubmit={submit}
    >
      <SeriesPicker kind={kind} value={to} newName="" onChange={setTo} />
      <p>Its re-checks and the decisions made in it move too. It takes the other series' owners and marks.</p>
    </FormDialog>
  );
}
