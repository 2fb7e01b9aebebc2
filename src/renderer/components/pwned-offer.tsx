import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { PWNED_SENDS } from '../../shared/outgoing.ts';
import { refreshQueries } from '../data/use-query.ts';
import { useCommand } from '../data/use-command.ts';
import { Banner, ProblemBanner } from './banner.tsx';
import { Button } from './button.tsx';

/** Turns Pwned Passwords on in the settings, for an audit whose passwords have no source. */
export function PwnedOffer({ action, onTurnedOn }: { action: string; onTurnedOn: () => void }): ReactNode {
  const save = useCommand('saveSettings');

  async function turnOn(): Promise<void> {
    if (!(await save.run({ pwned: true })).ok) return;
    onTurnedOn();
    await refreshQueries();
  }

  return (
    <>
      <Banner
        tone="info"
        icon={ShieldCheck}
        title="Check the passwords for free, with no account."
        actions={
          <Button small variant="primary" isPending={save.pending} onPress={() => void turnOn()}>
            {action}
          </Button>
        }
      >
        {PWNED_SENDS} You can turn it off in Settings.
      </Banner>
      <ProblemBanner problem={save.problem} />
    </>
  );
}
