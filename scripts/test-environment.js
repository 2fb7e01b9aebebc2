import { accessSync, constants, readFileSync, statfsSync } from 'node:fs';
import { tool } from './runtime/paths.js';

const IN_MEMORY = '/dev/shm';
const NEEDED_BYTES = 4e9;

/** Sets the variables that make the tests' processes, and all that those start, cheaper to run. */
export function enterTestEnvironment() {
  // Hundreds of processes and threads load the same code.
  process.env.NODE_COMPILE_CACHE ??= tool('.cache/compiled');
  if (hasRoomInMemory()) process.env.TMPDIR ??= IN_MEMORY;
}

/** The tests make and delete a great many files, and run a few of them. */
function hasRoomInMemory() {
  if (process.platform !== 'linux') return false;
  try {
    accessSync(IN_MEMORY, constants.W_OK);
    const { bavail, bsize } = statfsSync(IN_MEMORY);
    return (
      bavail * bsize > NEEDED_BYTES && !/ \/dev\/shm .*\bnoexec\b/.test(readFileSync('/proc/mounts', 'utf8'))
    );
  } catch {
    return false;
  }
}
