import { app } from 'electron';

/** Files that the system asked the app to open. They wait here until the window takes them. */
export interface OpenedFiles {
  take(): string[];
  /** Also called when a second instance was started with no file. It gets the ID of the workspace that one named. */
  onArrival(listener: (workspace?: string) => void): void;
}

/**
 * Makes this the one running instance. Gives null when there is another, which has then been handed this
 * one's files and workspace.
 */
export function claimInstance(files: string[], workspace: string | undefined): OpenedFiles | null {
  const waiting = [...files];
  // Sent as data, because Chromium reorders the arguments that it passes on.
  if (!app.requestSingleInstanceLock({ paths: waiting, workspace })) return null;

  let notify: ((workspace?: string) => void) | undefined;
  const arrive = (paths: string[], named?: string): void => {
    waiting.push(...paths);
    notify?.(named);
  };
  app.on('second-instance', (_event, _argv, _folder, data) => arrive(pathsIn(data), workspaceIn(data)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    arrive([path]);
  });
  return {
    take: () => waiting.splice(0),
    onArrival(listener) {
      notify = listener;
    },
  };
}

function pathsIn(data: unknown): string[] {
  const paths = data instanceof Object && 'paths' in data ? data.paths : undefined;
  return Array.isArray(paths) ? paths.filter((path) => typeof path === 'string') : [];
}

function workspaceIn(data: unknown): string | undefined {
  const workspace = data instanceof Object && 'workspace' in data ? data.workspace : undefined;
  return typeof workspace === 'string' ? workspace : undefined;
}
