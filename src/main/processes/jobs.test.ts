import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { UserError } from '../../shared/errors.ts';
import { createJobs } from './jobs.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A job that was cancelled in this phase, and whose worker ends only when it is told to or killed. */
function cancelledIn(phase) {
  const { promise: work, resolve: finish, reject } = Promise.withResolvers();
  let report;
  const worker = {
    onProgress: (listener) => (report = listener),
    cancel: vi.fn(),
    end: async () => {},
    kill: vi.fn(() => reject(new UserError('cancelled', 'The audit was cancelled.', ''))),
  };
  const saved = { status: 'incomplete', stopReason: 'interrupted' };
  const jobs = createJobs({ query: async () => saved }, { write() {} }, () => {});
  const job = jobs.start({ name: 'Staff', demo: false, auditId: 'abc', worker, work });
  report({ phase, auditId: 'abc' });
  jobs.cancel(job.jobId);
  expect(worker.cancel).toHaveBeenCalledOnce();
  return { job, worker, finish, saved };
}

test('a cancelled audit that takes 15 seconds to score its passwords is left to finish', async () => {
  const { job, worker, finish } = cancelledIn('looking-up');
  await vi.advanceTimersByTimeAsync(15_000);
  finish({ status: 'incomplete', stopReason: 'cancelled' });
  await vi.runAllTimersAsync();
  expect(worker.kill).not.toHaveBeenCalled();
  expect(job).toMatchObject({ state: 'ended', problem: null, audit: { stopReason: 'cancelled' } });
});

test.for([
  ['reading', 5000],
  ['looking-up', 20_000],
])('one that hangs while %s is killed after %i ms, and shows what it had saved', async ([phase, wait]) => {
  const { job, worker, saved } = cancelledIn(phase);
  await vi.advanceTimersByTimeAsync(wait - 1);
  expect(job.state).toBe('cancelling');
  await vi.advanceTimersByTimeAsync(1);
  expect(worker.kill).toHaveBeenCalledOnce();
  expect(job).toMatchObject({ state: 'ended', problem: null, audit: saved });
});
