import { randomUUID } from 'node:crypto';
import { toProblem } from '../../core/index.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import type { Job } from '../../shared/ipc.ts';
import type { Recheck } from '../../shared/overview.ts';
import type { Log } from '../log.ts';
import type { Processes } from './processes.ts';
import type { WorkerProcess } from './worker-process.ts';

/** How long a cancelled audit has to save. One that is killed keeps the answers it had saved before. */
const CANCEL_PATIENCE_MS = 20_000;
/** One that is still reading has no answers to save, and may be in a long derivation of a key. */
const READING_PATIENCE_MS = 5000;

interface JobPlan extends Pick<Job, 'rechecks'> {
  name: string;
  demo: boolean;
  /** Set when the audit exists already. */
  auditId: string | null;
  worker: WorkerProcess;
  /** The worker's task. */
  work: Promise<AuditSummary | Recheck[]>;
  /** The worker's last task, once the job's end has been announced. A job that failed or was cancelled omits it. */
  afterwards?: () => Promise<void>;
}

export interface Jobs {
  /** Takes the worker over, and ends it afterwards. */
  start(plan: JobPlan): Job;
  running(): Job[];
  ended(jobId: string): Promise<void>;
  cancel(jobId: string): void;
  /** Resolves when each has saved, or been killed. */
  cancelAll(): Promise<void>;
}

/** Whether retention should follow a job. A demo does not count, so that a sample never removes a real audit. */
function isComplete({ demo, audit, rechecks = [] }: Job): boolean {
  return !demo && [audit, ...rechecks].some((result) => result?.status === 'complete');
}

export function createJobs(processes: Processes, log: Log, onChange: (job: Job) => void): Jobs {
  const active = new Map<string, { job: Job; worker: WorkerProcess; ended: Promise<void> }>();

  async function follow(job: Job, { worker, work, afterwards }: JobPlan): Promise<void> {
    try {
      const result = await work;
      if (Array.isArray(result)) job.rechecks = result;
      else job.audit = result;
    } catch (error) {
      job.problem = toProblem(error);
    }
    const lastTask = job.state === 'running' && !job.problem ? afterwards : undefined;
    if (!lastTask) await worker.end();
    const id = job.progress.auditId;
    if (id !== null && (job.problem?.code === 'cancelled' || job.problem?.code === 'process-died')) {
      // Now that its process has gone, asking for the audit settles it as incomplete.
      job.audit = await processes.query('audit', { id }).catch(() => null);
      if (job.audit && job.problem.code === 'cancelled') job.problem = null;
    }
    if (isComplete(job)) job.retention = await applyRetention().catch(logFault);
    job.state = 'ended';
    active.delete(job.jobId);
    log.write('job-ended', job.problem?.code ?? job.audit?.stopReason ?? 'complete', job.progress.done);
    onChange(job);
    await lastTask?.().catch(logFault);
    await worker.end();
  }

  async function applyRetention(): Promise<string | null> {
    // Retention takes a process of its own, which most workspaces can be spared.
    const { retentionDays } = await processes.query('settings', {});
    return retentionDays ? processes.query('applyRetention', {}) : null;
  }

  function logFault(error: unknown): null {
    log.write('main-fault', toProblem(error).code);
    return null;
  }

  function cancel(jobId: string): void {
    const entry = active.get(jobId);
    if (entry?.job.state !== 'running') return;
    entry.job.state = 'cancelling';
    entry.worker.cancel();
    const patience = entry.job.progress.phase === 'reading' ? READING_PATIENCE_MS : CANCEL_PATIENCE_MS;
    const timer = setTimeout(() => {
      log.write('job-killed');
      void entry.worker.kill();
    }, patience);
    void entry.ended.finally(() => clearTimeout(timer));
    onChange(entry.job);
  }

  return {
    start(plan) {
      const { name, demo, auditId, worker, rechecks } = plan;
      const job: Job = {
        jobId: randomUUID(),
        name,
        demo,
        state: 'running',
        progress: { phase: 'reading', auditId, done: 0, total: null, perSecond: null, secondsLeft: null },
        audit: null,
        problem: null,
        rechecks,
      };
      worker.onProgress((progress) => {
        job.progress = { ...progress, auditId: progress.auditId ?? job.progress.auditId };
        onChange(job);
      });
      active.set(job.jobId, { job, worker, ended: follow(job, plan) });
      onChange(job);
      return job;
    },
    running: () => [...active.values()].map(({ job }) => job),
    ended: async (jobId) => active.get(jobId)?.ended,
    cancel,
    async cancelAll() {
      for (const jobId of active.keys()) cancel(jobId);
      await Promise.all([...active.values()].map(({ ended }) => ended));
    },
  };
}
