import { toProblem } from '../../core/index.ts';
import type { Job } from '../../shared/ipc.ts';
import type { Handlers } from '../ipc/handlers.ts';
import { accessToSeals } from './audit-access.ts';
import type { Context } from './context.ts';

const LOOK_EVERY_MS = 15 * 60 * 1000;
/** The wait before the first look for due re-checks, which lets the first screen load. */
const FIRST_LOOK_MS = 3000;

/** Re-checks all series on request, and those that are due while the app is open. */
export function recheckHandlers(context: Context): Pick<Handlers, 'recheckAll'> {
  const { jobs, processes, window } = context;

  async function start(only?: 'due'): Promise<Job> {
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

  async function startDue(): Promise<void> {
    // An audit that is running may be the very one that is due.
    if (!window.showsWorkspace() || jobs.running().length > 0) return;
    if ((await processes.query('dueRechecks', {})) > 0) await start('due');
  }

  const look = (): void =>
    void startDue().catch((error: unknown) => context.log.write('main-fault', toProblem(error).code));
  setTimeout(look, FIRST_LOOK_MS).unref();
  setInterval(look, LOOK_EVERY_MS).unref();
  return { recheckAll: () => start() };
}
