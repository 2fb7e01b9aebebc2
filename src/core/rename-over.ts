import { renameSync } from 'node:fs';
import { systemCode } from '../shared/errors.ts';

const PATIENCE_MS = 5000;
const RETRY_MS = 25;

/** What Windows says while a reader, a virus scanner or an indexer has either file of a rename open. */
export function isInUse(error: unknown): boolean {
  return ['EPERM', 'EACCES', 'EBUSY'].includes(systemCode(error) ?? '');
}

/** Renames a file, replacing any at `to`. It holds up the thread while another program has one of them open. */
export function renameOver(from: string, to: string, patienceMs = PATIENCE_MS): void {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!isInUse(error) || waited >= patienceMs) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
