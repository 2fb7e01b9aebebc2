import type { Perform, WorkerProcess } from './worker-process.ts';

const MOST_WORKERS = 3;
const IDLE_MS = 30_000;

/** Processes for work that may be long. A task gets a process to itself while there are few, and idle ones are ended. */
export function createPool(start: () => WorkerProcess): Perform {
  const idleTimers = new Map<WorkerProcess, NodeJS.Timeout | undefined>();

  function choose(): WorkerProcess {
    for (const worker of idleTimers.keys()) if (!worker.isUsable()) idleTimers.delete(worker);
    const [leastBusy] = [...idleTimers.keys()].sort((a, b) => a.tasksInHand() - b.tasksInHand());
    return leastBusy && (leastBusy.tasksInHand() === 0 || idleTimers.size >= MOST_WORKERS)
      ? leastBusy
      : start();
  }

  return (name, ...args) => {
    const worker = choose();
    clearTimeout(idleTimers.get(worker));
    idleTimers.set(worker, undefined);
    return worker.perform(name, ...args).finally(() => {
      if (worker.tasksInHand() > 0) return;
      clearTimeout(idleTimers.get(worker));
      idleTimers.set(
        worker,
        setTimeout(() => void worker.end(), IDLE_MS),
      );
    });
  };
}
