// A report or a backup is written under a hidden name until it is whole. The data folder notes each such file, so
// that one left by a kill is removed when the workspace is next opened.
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { LOCKS_FOLDER, removeLock, tryLock } from './locks.ts';

const NOTE_NAME = /^part-[\da-f]{12}$/;

const partIn = (place: string, name: string): string =>
  join(place, `.exposure-audit-${name.replace('part-', '')}.part`);

/** A name for a new file in `place`. The caller renames or removes the file before it disposes of this. */
export function reservePart(folder: string, place: string): { path: string } & Disposable {
  const name = `part-${randomBytes(6).toString('hex')}`;
  const held = new DisposableStack();
  held.defer(() => forget(folder, name));
  try {
    held.use(tryLock(folder, name));
    writeFileSync(join(folder, LOCKS_FOLDER, name), resolve(place), { mode: 0o600 });
  } catch {
    // A full data folder must not stop a backup or a report to another disk.
  }
  return Object.assign(held, { path: partIn(place, name) });
}

export function removeAbandonedParts(folder: string): void {
  for (const name of readdirSync(join(folder, LOCKS_FOLDER)).filter((file) => NOTE_NAME.test(file))) {
    try {
      {
        using lock = tryLock(folder, name);
        if (!lock) continue;
        const part = partIn(readFileSync(join(folder, LOCKS_FOLDER, name), 'utf8'), name);
        // The unfinished file's disk may be unplugged for now.
        if (!existsSync(dirname(part))) continue;
        rmSync(part, { force: true });
      }
      forget(folder, name);
    } catch {
      // The next opening tries again.
    }
  }
}

function forget(folder: string, name: string): void {
  rmSync(join(folder, LOCKS_FOLDER, name), { force: true });
  removeLock(folder, name);
}
