import { FlaskConical } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useApp } from '../app/context.ts';
import { notify } from '../app/toasts.tsx';
import { useCommand } from '../data/use-command.ts';
import { refreshQueries } from '../data/use-query.ts';
import { Banner } from './banner.tsx';
import { Button } from './button.tsx';

/** Audits the invented company's files, and shows the overview. */
export function TrySamples(): ReactNode {
  const { navigate } = useApp();
  const add = useCommand('addSamples');
  const shown = useRef<HTMLSpanElement>(null);

  async function start(): Promise<void> {
    const added = await add.run({});
    await refreshQueries();
    if (!added.ok) notify({ problem: added.problem });
    // Someone who has gone to another screen meanwhile stays there.
    else if (shown.current) navigate({ screen: 'overview' });
  }

  return (
    <Button icon={FlaskConical} isPending={add.pending} onPress={() => void start()}>
      <span ref={shown}>{add.pending ? 'Auditing the samples…' : 'Try with sample data'}</span>
    </Button>
  );
}

export function SamplesBanner(): ReactNode {
  const { audits } = useApp();
  const remove = useCommand('removeSamples');

  async function start(): Promise<void> {
    const removed = await remove.run({});
    await refreshQueries();
    notify(removed.ok ? { text: 'Removed the samples.' } : { problem: removed.problem });
  }

  if (!audits.data?.some(({ sample }) => sample)) return null;
  return (
    <Banner
      tone="info"
      icon={FlaskConical}
      title="The samples are invented."
      actions={
        <Button small isPending={remove.pending} onPress={() => void start()}>
          Remove the samples
        </Button>
      }
    >
      They were audited on this computer, and never count towards your own figures.
    </Banner>
  );
}
