import { useState, type ReactNode } from 'react';
import { MAX_CONCURRENCY } from '../../../shared/audits.ts';
import type { Settings } from '../../../shared/settings.ts';
import { Button } from '../../components/button.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { useSaveSettings } from './use-save-settings.ts';

export function Defaults({ saved }: { saved: Settings }): ReactNode {
  const save = useSaveSettings();
  const [organisation, setOrganisation] = useState(saved.organisation);
  const [preparer, setPreparer] = useState(saved.preparer);
  const [concurrency, setConcurrency] = useState(String(saved.concurrency));
  return (
    <Form
      onSubmit={() =>
        save({ organisation, preparer, concurrency: Number(concurrency) }, 'The settings are saved.')
      }
    >
      <div className="pair">
        <TextField label="Organisation" maxLength={200} value={organisation} onChange={setOrganisation} />
        <TextField label="Prepared by" maxLength={200} value={preparer} onChange={setPreparer} />
        <TextField
          label="Requests at a time"
          hint="Lower it if the service throttles you."
          type="number"
          required
          min={1}
          max={MAX_CONCURRENCY}
          value={concurrency}
          onChange={setConcurrency}
        />
      </div>
      <div className="row">
        <Button type="submit">Save</Button>
      </div>
    </Form>
  );
}
