import type { Job } from '../../shared/ipc.ts';
import { createStore } from '../data/store.ts';

const jobs = createStore<Job[]>([]);

export const useJobs = jobs.useValue;

/** For a job in a reply, which an event may have overtaken. */
export function addJob(job: Job): void {
  jobs.change((known) => (known.some(({ jobId }) => jobId === job.jobId) ? known : [...known, job]));
}

export function updateJob(job: Job): void {
  addJob(job);
  jobs.change((known) => known.map((other) => (other.jobId === job.jobId ? job : other)));
}
