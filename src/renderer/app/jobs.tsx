import { useState, useSyncExternalStore, type ReactNode } from 'react';
import type { Job } from '../../shared/ipc.ts';
import { JobsContext } from './context.ts';

interface JobList {
  /** For a job in a reply, which an event may have overtaken. */
  add: (job: Job) => void;
  update: (job: Job) => void;
  subscribe: (listener: () => void) => () => void;
  snapshot: () => Job[];
}

function createJobList(): JobList {
  const byId = new Map<string, Job>();
  const listeners = new Set<() => void>();
  let jobs: Job[] = [];
  function update(job: Job): void {
    byId.set(job.jobId, job);
    jobs = [...byId.values()];
    for (const listener of listeners) listener();
  }
  return {
    update,
    add(job) {
      if (!byId.has(job.jobId)) update(job);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    snapshot: () => jobs,
  };
}

/** Kept outside React's state, so that progress redraws only what shows it. */
export function useJobList(): JobList {
  const [list] = useState(createJobList);
  return list;
}

export function JobsProvider({ list, children }: { list: JobList; children: ReactNode }): ReactNode {
  return <JobsContext value={useSyncExternalStore(list.subscribe, list.snapshot)}>{children}</JobsContext>;
}
