import type { FileTokens } from '../file-tokens.ts';
import type { Log } from '../log.ts';
import type { OpenedFiles } from '../opened-files.ts';
import type { Jobs } from '../processes/jobs.ts';
import type { Processes } from '../processes/processes.ts';
import type { Secrets } from '../secrets.ts';
import type { Pages } from '../window/pages.ts';
import type { AppWindow } from '../window/window.ts';

/** What exists by the time the window opens. */
export interface Shell {
  env: NodeJS.ProcessEnv;
  folder: string;
  log: Log;
  openedFiles: OpenedFiles;
  pages: Pages;
  processes: Processes;
  window: AppWindow;
}

/** What a feature's handlers work with. */
export interface Context extends Shell {
  files: FileTokens;
  jobs: Jobs;
  secrets: Secrets;
}
