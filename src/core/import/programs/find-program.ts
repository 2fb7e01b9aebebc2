import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';

/** An app that is started from the Finder does not get the shell's PATH. */
const MAC_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/usr/local/MacGPG2/bin'];

/** A relative entry would lead to the current folder, where a program among received files would get the password. */
export function programFolders(): string[] {
  const folders = (process.env.PATH ?? '').replaceAll('"', '').split(delimiter).filter(isAbsolute);
  return process.platform === 'darwin' ? [...folders, ...MAC_FOLDERS] : folders;
}

/** A program's whole path, since Windows tries the current folder first when it is given a bare name. */
export function findProgram(name: string): Promise<string | undefined> {
  return findOnPath(process.platform === 'win32' ? `${name}.exe` : name);
}

export async function findOnPath(relativePath: string): Promise<string | undefined> {
  for (const folder of programFolders()) {
    const path = join(folder, relativePath);
    try {
      await access(path, constants.X_OK);
      if ((await stat(path)).isFile()) return path;
    } catch {
      // It is not in this folder.
    }
  }
  return undefined;
}

/** This process's environment without our credentials, and without the variables that match `unwanted`. */
export function programEnvironment(unwanted?: RegExp): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(?:EXPOSURE_AUDIT_|ELECTRON_RUN_AS_NODE$|PATH$)/i.test(name) && !unwanted?.test(name),
  );
  // A script finds its interpreter on the PATH too.
  return { ...Object.fromEntries(kept), PATH: programFolders().join(delimiter) };
}
