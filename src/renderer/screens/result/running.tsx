import { Hourglass } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { JobsContext, useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { Empty } from '../../components/states.tsx';
import { refreshQueries } from '../../data/use-query.ts';

/** Totals lag while an audit runs, and would read as a result, so none is shown. */
export function Running({ id }: { id: string }): ReactNode {
  const { navigate } = useApp();
  const job = use(JobsContext).find(({ state, progress }) => state !== 'ended' && progress.auditId === id);
  return (
    <div className="card">
      <Empty
        icon={Hourglass}
        title="This audit is still running"
        actions={
          job ? (
            <Button onPress={() => navigate({ screen: 'job', jobId: job.jobId })}>Show its progress</Button>
          ) : (
            <Button onPress={() => void refreshQueries()}>Look again</Button>
          )
        }
      >
        {!job && 'It was started outside this window. '}Its result appears here when it ends.
      </Empty>
    </div>
  );
}
