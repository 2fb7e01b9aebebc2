import { useState, type ReactNode } from 'react';
import { MAX_CONCURRENCY } from '../../../shared/audits.ts';
import type { Settings } from '../../../shared/settings.ts';
import { Button } from '../../components/button.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { saveSettings } from './save-settings.ts';

type Field = 'organisation' | 'preparer' | 'marking' | 'concurrency' | 'limit';

export function Defaults({ saved }: { saved: Settings }): ReactNode {
  // A field shows what is saved, which the command line can change, until it is typed in.
  const [typed, setTyped] = useState<Partial<Record<Field, string>>>({});
  const shown = {
    ...saved,
    concurrency: String(saved.concurrency),
    limit: String(saved.recheckMaxRequests ?? ''),
    ...typed,
  };
  const field = (name: Field): { value: string; onChange: (value: string) => void } => ({
    value: shown[name],
    onChange: (value) => setTyped({ ...typed, [name]: value }),
  });
  async function submit(): Promise<void> {
    const { organisation, preparer, marking, concurrency, limit } = shown;
    await saveSettings(
      {
        organisation,
        preparer,
        marking,
        concurrency: Number(concurrency),
        recheckMaxRequests: Number(limit) || null,
      },
      'The settings are saved.',
    );
    setTyped({});
  }
  return (
    <Form onSubmit={submit}>
      <div className="pair">
        <TextField label="Organisation" maxLength={200} {...field('organisation')} />
        <TextField label="Prepared by" maxLength={200} {...field('preparer')} />
        <TextField
          label="Marking"
          hint="On every page of a report. Leave it empty for none."
          maxLength={60}
          {...field('marking')}
        />
        <TextField
          label="Requests at a time"
          hint="Lower it if the service throttles you."
          type="number"
          required
          min={1}
          max={MAX_CONCURRENCY}
          {...field('concurrency')}
        />
        <TextField
          label="Request limit for re-checks"
          hint="For “Re-check all”, and each scheduled round."
          placeholder="No limit"
          type="number"
          min={1}
          {...field('limit')}
        />
      </div>
      <div className="row">
        <Button type="submit">Save</Button>
      </div>
    </Form>
  );
}
