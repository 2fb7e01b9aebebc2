import type { Access } from '../../core/engine-api.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import type { Job } from '../../shared/ipc.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Perform } from '../processes/worker-process.ts';
import { accessFor, accessToSeals, inputFiles } from './audit-access.ts';
import type { Context } from './context.ts';

export function auditHandlers(
  context: Context,
): Pick<
  Handlers,
  'resumeAudit' | 'recheckAudit' | 'addSamples' | 'removeSamples' | 'erase' | 'cancelJob' | 'jobs'
> {
  const { jobs, processes, secrets } = context;

  let addingSamples: Promise<null> | undefined;

  async function addSamples(): Promise<null> {
    await processes.background('addSamples', await accessFor(context, true));
    return null;
  }

  async function startFrom(
    id: string,
    auditId: string | null,
    work: (perform: Perform, access: Access) => Promise<AuditSummary>,
  ): Promise<Job> {
    const audit = await processes.query('audit', { id });
    const { name, demo, sample } = audit;
    const access = await accessToSeals(context, sample, [audit]);
    const worker = processes.startAuditProcess();
    return jobs.start({ name, demo, auditId, worker, work: work(worker.perform, access) });
  }

  return {
    resumeAudit({ id, maxRequests, pwned, ...given }) {
      const input = inputFiles(context, given);
      return startFrom(id, id, (perform, access) =>
        perform('resume', id, input, access, { maxRequests, pwned }),
      );
    },
    recheckAudit: ({ id, maxRequests }) =>
      startFrom(id, null, (perform, access) => perform('recheck', id, access, maxRequests)),
    // A second request joins the first, whose audits it would otherwise delete half-way.
    addSamples: () => (addingSamples ??= addSamples().finally(() => (addingSamples = undefined))),
    async removeSamples() {
      await addingSamples;
      await processes.background('removeSamples');
      return null;
    },
    erase: async (request) => processes.background('erase', request, (await secrets.current()).dataKey),
    cancelJob({ jobId }) {
      jobs.cancel(jobId);
      return null;
    },
    jobs: () => jobs.running(),
  };
}
