// With no keychain, a workspace's database key is a private file in the user's configuration folder. A database is
// matched to its file by trying each, so a data folder can be moved or renamed.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import { writePrivateFile } from '../store/private-file.ts';
import { KEY_FORM, keyId } from './keys.ts';

export const KEY_FILE_NAME = /^database-[\da-f]{16}\.key$/;

export interface KeyFile {
  path: string;
  databaseKey: string;
}

export function findKeyFile(keyFolder: string, fits: (key: string) => boolean): KeyFile | undefined {
  return readable(() => readdirSync(keyFolder), [])
    .filter((name) => KEY_FILE_NAME.test(name))
    .map((name) => join(keyFolder, name))
    .map((path) => ({ path, databaseKey: readable(() => readFileSync(path, 'utf8').trim(), '') }))
    .find(({ databaseKey }) => KEY_FORM.test(databaseKey) && fits(databaseKey));
}

/** Most users have no such folder, and another workspace's file can go at any moment. */
function readable<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

export function saveKeyFile(keyFolder: string, databaseKey: string): KeyFile {
  const path = join(keyFolder, `database-${keyId(databaseKey)}.key`);
  try {
    mkdirSync(keyFolder, { recursive: true, mode: 0o700 });
    writePrivateFile(path, `${databaseKey}\n`);
  } catch (error) {
    throw new UserError(
      'key-folder',
      `With no keychain, the database key is kept in ${keyFolder}, and it could not be written there (${systemCode(error) ?? 'unknown cause'}).`,
      'Make that folder writable, start a keychain, or set EXPOSURE_AUDIT_DATA_KEY.',
    );
  }
  return { path, databaseKey };
}

export function removeKeyFile({ path }: KeyFile): void {
  rmSync(path, { force: true });
}
