import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** What the app's command line names. Unpackaged, the first argument that is no switch is the app itself. */
export function appArguments(argv: string[], unpackaged: boolean): { files: string[]; workspace?: string } {
  // Not strict, since Chromium has switches of its own.
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    options: { workspace: { type: 'string' } },
    strict: false,
  });
  return {
    files: positionals
      .filter((arg) => arg !== '')
      .slice(unpackaged ? 1 : 0)
      .map((arg) => resolve(arg)),
    // With no value it names no workspace, and is refused.
    workspace: typeof values.workspace === 'boolean' ? '' : values.workspace,
  };
}
