import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { scrubCardNumbers } from '../core/index.ts';
import { UserError } from '../shared/errors.ts';
import type { ChosenFile } from '../shared/ipc.ts';

/** The renderer names a file by a token, so it can reach only the files that the user chose. */
export interface FileTokens {
  issue: (path: string) => ChosenFile;
  pathOf: (token: string) => string;
}

export function createFileTokens(): FileTokens {
  const paths = new Map<string, string>();
  return {
    issue(path) {
      const token = randomUUID();
      paths.set(token, path);
      return { token, name: scrubCardNumbers(basename(path)) };
    },
    pathOf(token) {
      const path = paths.get(token);
      if (path === undefined)
        throw new UserError('file-unknown', 'That file has not been chosen.', 'Choose the file again.');
      return path;
    },
  };
}
