import type { KeyStores } from '../../core/index.ts';
import type { DownloadStatus } from '../../shared/corpus.ts';
import type { FileTokens } from '../file-tokens.ts';
import type { Log } from '../log.ts';
import type { OpenedFiles } from '../opened-files.ts';
import type { Jobs } from '../processes/jobs.ts';
import type { Processes } from '../processes/processes.ts';
import type { WorkerProcess } from '../processes/worker-process.ts';
import type { Secrets } from '../secrets.ts';
import type { Pages } from '../window/pages.ts';
import type { AppWindow, WorkspaceWindow } from '../window/window.ts';

/** What exists by the time the window opens. */
export interface Shell {
  env: NodeJS.ProcessEnv;
  /** The data folder, which holds every workspace. */
  home: string;
  keyStores: KeyStores;
  log: Log;
  openedFiles: OpenedFiles;
  pages: Pages;
  window: AppWindow;
}

/** The app's one download, which goes on whichever workspace is shown. */
export interface Download {
  /** The status of the download that is running, or of the last one since the app started. */
  status: DownloadStatus | null;
  worker?: WorkerProcess;
}

/** What a feature's handlers work with. Each workspace has its own. */
export interface Context extends Shell {
  /** The workspace's folder. */
  folder: string;
  download: Download;
  processes: Processes;
  window: WorkspaceWindow;
  files: FileTokens;
  jobs: Jobs;
  secrets: Secrets;
}
