/** The examples that end a command's help. A line that starts with # is a comment, and any other the arguments. */
export function examples(...lines: string[]): string {
  const shown = lines.map((line) =>
    line.startsWith('#') || line.includes('exposure-audit') ? line : `exposure-audit ${line}`,
  );
  return ['', 'Examples:', ...shown.map((line) => `  ${line}`)].join('\n');
}

export const ID_HELP = 'an audit\'s ID, or "latest"';

export const EXIT_HELP = `
Exit status of an audit:
  0  complete, with nothing to act on
  1  complete, with a match, a finding or something not checked
  2  refused before any work
  3  incomplete, whatever it found`;

export const FORCE_HELP = 'replace the file if it exists';
