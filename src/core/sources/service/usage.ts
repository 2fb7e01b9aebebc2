// Counts the requests sent to the service in each month (UTC), so that the bill is no surprise. The count is a file
// that processes only append to, since it is the account's: it must outlive the audits, and needs no lock.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../../shared/totals.ts';
import { homeOf } from '../../workspaces/workspace.ts';

/** A kill loses the count of at most this long. */
const SAVE_AFTER_MS = 500;

/** One file serves all workspaces, which share the account. */
function usageFile(folder: string, now: Date): string {
  return join(homeOf(folder), `requests-${now.toISOString().slice(0, 7)}.txt`);
}

/** `baseUrl` is normalised. Each address has its own count, which keeps the sandbox's out of a provider's. */
export function requestCounter(
  folder: string,
  now: () => Date,
  baseUrl: string,
): { add(): void; save(): void } {
  let unsaved = 0;
  let timer: NodeJS.Timeout | undefined;

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    try {
      if (unsaved > 0) appendFileSync(usageFile(folder, now()), `${unsaved} ${baseUrl}\n`, { mode: 0o600 });
      unsaved = 0;
    } catch {
      // A full disk must not cost the answers that these requests bring. The next save tries again.
    }
  }

  return {
    add() {
      unsaved++;
      timer ??= setTimeout(save, SAVE_AFTER_MS);
    },
    save,
  };
}

/** The requests sent to this address in the month. Null with no address. */
export function requestsThisMonth(folder: string, baseUrl: string | null, now = new Date()): number | null {
  if (baseUrl === null) return null;
  const path = usageFile(folder, now);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  return sum(lines.filter((line) => line.endsWith(` ${baseUrl}`)).map((line) => Number.parseInt(line) || 0));
}
