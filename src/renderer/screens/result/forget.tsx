import { useState, type ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { FormDialog } from '../../components/dialog.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries } from '../../data/use-query.ts';

export function Forget({ id }: { id: string }): ReactNode {
  const { notify } = useApp();
  const [asking, setAsking] = useState(false);
  const forget = useCommand('forgetAudit');

  async function confirm(): Promise<void> {
    if (!(await forget.run({ id })).ok) return;
    setAsking(false);
    void refreshQueries();
    notify({ text: 'What was kept for re-checks has been wiped.' });
  }

  return (
    <>
      <Button onPress={() => setAsking(true)}>Turn off re-checks…</Button>
      {asking && (
        <FormDialog
          title="Turn off re-checks?"
          action="Turn off"
          danger
          pending={forget.pending}
          problem={forget.problem}
          onSubmit={confirm}
          onClose={() => setAsking(false)}
        >
          <p>
            The look-ups that were kept for re-checks are wiped, so checking again will take the file. The
            audit and its results stay.
          </p>
        </FormDialog>
      )}
    </>
  );
}
