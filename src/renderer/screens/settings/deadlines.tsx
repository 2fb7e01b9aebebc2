import { useState, type ReactNode } from 'react';
import { DUE_PRIORITIES, MOST_DUE_DAYS, type DueDays } from '../../../shared/deadlines.ts';
import { PRIORITY_WORDS } from '../../../shared/tasks.ts';
import { Button } from '../../components/button.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { saveSettings } from './save-settings.ts';

export function Deadlines({ saved }: { saved: DueDays }): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<keyof DueDays, string>>>({});
  const shown = { ...saved, ...typed };

  async function submit(): Promise<void> {
    const dueDays = { ...saved };
    for (const priority of DUE_PRIORITIES) dueDays[priority] = Number(shown[priority]);
    await saveSettings({ dueDays }, 'The deadlines are saved.');
    setTyped({});
  }

  return (
    <Form onSubmit={submit}>
      <div className="due-days">
        {DUE_PRIORITIES.map((priority, index) => {
          const higher = DUE_PRIORITIES[index - 1];
          return (
            <TextField
              key={priority}
              label={PRIORITY_WORDS[priority]}
              type="number"
              required
              min={higher ? shown[higher] : 0}
              max={MOST_DUE_DAYS}
              value={String(shown[priority])}
              onChange={(value) => setTyped({ ...typed, [priority]: value })}
            />
          );
        })}
      </div>
      <div className="row">
        <Button type="submit">Save the deadlines</Button>
      </div>
    </Form>
  );
}
