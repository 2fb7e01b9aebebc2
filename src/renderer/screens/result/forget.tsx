import { useState, type ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { CommandDialog } from '../../components/dialog.tsx';

export function Forget({ id }: { id: string }): ReactNode {
  const { notify } = useApp();
  const [asking, setAsking] = useState(false);

  return (
    <>
      <Button onPress={() => setAsking(true)}>Turn off re-checks…</Button>
      {asking && (
        <CommandDialog
          title="Turn off re-checks?"
          action="Turn off"
          danger
          command="forgetAudit"
          input={{ id }}
          onDone={() => notify({ text: 'What was kept for re-checks has been wiped.' })}
          onClose={() => setAsking(false)}
        >
          <p>
            The look-ups that were kept for re-checks are wiped, so checking again will take the file. The
            audit and its results stay.
          </p>
        </CommandDialog>
      )}
    </>
  );
}
