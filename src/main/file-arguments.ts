import { resolve } from 'node:path';

/** The files on the app's command line. Unpackaged, the first argument that is no switch is the app itself. */
export function fileArguments(argv: string[], unpackaged: boolean): string[] {
  const switchesEnd = argv.includes('--') ? argv.indexOf('--') : argv.length;
  return argv
    .filter((arg, index) => index > 0 && arg !== '' && (index > switchesEnd || !arg.startsWith('-')))
    .slice(unpackaged ? 1 : 0)
    .map((arg) => resolve(arg));
}
