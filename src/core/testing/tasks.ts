import type { SandboxData } from '../../sandbox/data.ts';
import { clock, harness, type Harness } from './harness.ts';

export const DONE = { kind: 'done', owner: '', reason: '', until: null } as const;
export const ACCEPTED = {
  kind: 'accepted',
  owner: 'IT',
  reason: 'Retired soon',
  until: '2099-01-01',
} as const;

/** A harness whose clock starts on 1 March 2026, and whose service knows this data. */
export async function serving(data: SandboxData) {
  const time = clock();
  return Object.assign(await harness({ now: time.now, sandbox: { data } }), time);
}

/** Every task's status, by label. */
export function statuses(h: Harness, series?: string) {
  return Object.fromEntries(
    h.engine.queries.tasks({ series, status: 'all' }).map(({ label, status }) => [label, status]),
  );
}

export function taskOf(h: Harness, label: string) {
  return h.engine.queries.tasks({ status: 'all' }).find((task) => task.label === label)!;
}

export function eventsOf(h: Harness, label: string) {
  return taskOf(h, label).history.map(({ event }) => event);
}
