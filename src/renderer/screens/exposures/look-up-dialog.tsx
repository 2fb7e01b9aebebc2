import { useState, type ReactNode } from 'react';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Banner } from '../../components/banner.tsx';
import { FormDialog } from '../../components/dialog.tsx';
import { TextField } from '../../components/fields.tsx';
import { useCommand } from '../../data/use-command.ts';
import { ExposureFacts } from './exposure-facts.tsx';

export function LookUpDialog({ demo, onClose }: { demo: boolean; onClose: () => void }): ReactNode {
  const [id, setId] = useState('');
  const { run, data, problem, pending } = useCommand('fetchExposure');
  return (
    <FormDialog
      title="Look up an exposure"
      action="Look up"
      pending={pending}
      problem={problem}
      onSubmit={() => void run({ demo, exposureId: id.trim() })}
      onClose={onClose}
    >
      <TextField
        label="Exposure ID"
        hint="The service’s own ID, as in an alert or a report."
        required
        maxLength={200}
        value={id}
        onChange={setId}
      />
      {data && (
        <>
          <div className="row">
            <h3>{data.record.title}</h3>
            {data.demo && <DemoBadge />}
          </div>
          {data.stale && <Banner tone="warning">The service did not answer, so this is an old copy.</Banner>}
          <ExposureFacts record={data.record} fetchedAt={data.fetchedAt} />
        </>
      )}
    </FormDialog>
  );
}
