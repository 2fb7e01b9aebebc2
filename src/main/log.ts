import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const MAX_BYTES = 256 * 1024;
/** Words joined by hyphens or capitals. With no digits, a code cannot be a card number or a hash. */
const CODE = /^[a-z][a-zA-Z-]{0,39}$/;

type LogEvent =
  | 'started'
  | 'main-fault'
  | 'call-failed'
  | 'call-slow'
  | 'blocked'
  | 'process-died'
  | 'renderer-died'
  | 'job-ended'
  | 'job-killed';

/** The diagnostic log. It takes codes and counts, and has no way to take text. */
export interface Log {
  path: string;
  write(event: LogEvent, ...details: (string | number)[]): void;
}

/** Keeps the present file and the one before it. */
export function openLog(folder: string): Log {
  const path = join(folder, 'diagnostics.log');
  return {
    path,
    write(event, ...details) {
      const line = [new Date().toISOString(), event, ...details.map(admit)].join(' ');
      try {
        const bytes = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
        if (bytes + line.length >= MAX_BYTES) renameSync(path, join(folder, 'diagnostics.old.log'));
        appendFileSync(path, `${line}\n`, { mode: 0o600 });
      } catch {
        // A full disk is reported by the work that it stops.
      }
    },
  };
}

/** Counts stop short of eight digits, the length of a card's prefix. */
function admit(detail: string | number): string {
  const allowed = typeof detail === 'number' ? Math.abs(detail) < 1e7 : CODE.test(detail);
  if (!allowed) return '?';
  return typeof detail === 'number' ? String(Math.trunc(detail)) : detail;
}
