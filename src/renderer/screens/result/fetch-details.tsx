import type { ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { useCommand } from '../../data/use-command.ts';
import type { AuditSummary } from '../../../shared/audits.ts';

/** Resuming a complete audit asks only for the details that it lacks. */
export function FetchDetails({ audit: { id, maxRequests } }: { audit: AuditSummary }): ReactNode {
  const { follow, notify } = useApp();
  const resume = useCommand('resumeAudit');

  async function fetchDetails(): Promise<void> {
    const started = await resume.run({ id, maxRequests });
    if (started.ok) follow(started.value, { id });
    else notify({ problem: started.problem });
  }

  return (
    <Button small isPending={resume.pending} onPress={() => void fetchDetails()}>
      Fetch the details
    </Button>
  );
}
