import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { asksForPassword } from '../../../shared/errors.ts';
import { takes } from '../../../shared/kinds.ts';
import { liveReadOf } from '../../../shared/origin.ts';
import { useApp } from '../../app/context.ts';
import { useJobs } from '../../app/jobs.ts';
import type { Resume } from '../../app/routes.ts';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Button } from '../../components/button.tsx';
import { ManagerDialog } from '../../components/manager-dialog.tsx';
import { Page } from '../../components/page.tsx';
import { Loading, Failure } from '../../components/states.tsx';
import { UnlockDialog, type Unlock } from '../../components/unlock-dialog.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { JobProgress } from './job-progress.tsx';

export default function JobScreen({ jobId, resume }: { jobId: string; resume?: Resume }): ReactNode {
  const { navigate, follow } = useApp();
  const job = useJobs().find((candidate) => candidate.jobId === jobId);
  const again = useCommand('resumeAudit');
  const resumed = useQuery('audit', resume ? { id: resume.id } : null, { live: false });
  const manager = resumed.data && liveReadOf(resumed.data)?.manager;
  const auditId = job?.audit?.id ?? resume?.id;
  const leave = (): void =>
    navigate(auditId ? { screen: 'audit', id: auditId, justEnded: true } : { screen: 'overview' });

  const over = job?.state === 'ended' && (!job.problem || job.problem.code === 'cancelled');
  const onOver = useEffectEvent(leave);
  useEffect(() => {
    if (over) onOver();
  }, [over]);

  async function unlock(given: Unlock): Promise<void> {
    if (!resume) return;
    const started = await again.run({ ...resume, ...given });
    if (started.ok) follow(started.value, resume);
  }

  if (!job) return <Loading />;
  const problem = over ? null : (again.problem ?? job.problem);
  return (
    <Page
      title={job.name}
      badges={job.demo && <DemoBadge />}
      lead={!problem && 'You can use the rest of the app while this runs.'}
      narrow
    >
      {!problem && <JobProgress job={job} />}
      {problem && (
        <div className="card">
          <Failure
            problem={problem}
            actions={<Button onPress={leave}>{auditId ? 'Open the audit' : 'Go to the overview'}</Button>}
          />
        </div>
      )}
      {manager && asksForPassword(problem) && (
        <ManagerDialog
          manager={manager}
          problem={problem}
          pending={again.pending}
          onRetry={({ password }) => void unlock({ password })}
          onClose={leave}
        />
      )}
      {resumed.data && !manager && asksForPassword(problem) && (
        <UnlockDialog
          takesKeyFile={takes(resumed.data.kind, 'key-file')}
          problem={problem}
          pending={again.pending}
          onUnlock={(given) => void unlock(given)}
          onClose={leave}
        />
      )}
    </Page>
  );
}
