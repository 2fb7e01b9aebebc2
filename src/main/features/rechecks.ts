import type { Job } from '../../shared/ipc.ts';
import { accessToSeals } from './audit-access.ts';
import type { Context } from './context.ts';

/** Re-checks the workspace's series, or `only` those that are due, as one job and within its own request limit. */
export async function startRechecks(context: Context, only?: 'due'): Promise<Job> {
  const { jobs, processes, window } = context;
  const kept = (await processes.query('listAudits', {})).filter((audit) => audit.kept);
  const access = await accessToSeals(context, false, kept);
  const running = jobs.running().find(({ rechecks }) => rechecks);
  if (running) return running;
  const worker = processes.startAuditProcess();
  return jobs.start({
    name: 'Re-checks',
    demo: false,
    auditId: null,
    worker,
    work: worker.perform('recheckAll', access, only),
    rechecks: [],
    // News that no window showed is left for the next round.
    async afterwards() {
      if (window.showsWorkspace() && window.current()) await worker.perform('markRechecksTold');
    },
  });
}
