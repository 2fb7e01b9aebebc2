import { app } from 'electron';

/** Files that the system asked the app to open. They wait here until the window takes them. */
export interface OpenedFiles {
  take(): string[];
  /** Also called when a second instance was started with no file. It gets the ID of the workspace that one named. */
  onArrival(listener: (workspace?: string) => void): void;
}

interface Arrival {
  paths: string[];
  workspace?: string;
}

/** Null when another instance is running, which has then been handed this one's files and workspace. */
export function claimInstance(files: string[], workspace: string | undefined): OpenedFiles | null {
  const waiting = [...files];
  // Sent as data, because Chromium reorders the arguments that it passes on.
  if (!app.requestSingleInstanceLock({ paths: waiting, workspace } satisfies Arrival)) return null;

  let notify: ((workspace?: string) => void) | undefined;
  const arrive = (arrival: Arrival): void => {
    waiting.push(...arrival.paths);
    notify?.(arrival.workspace);
  };
  app.on('second-instance', (_event, _argv, _folder, data) => arrive(data as Arrival));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    arrive({ paths: [path] });
  });
  return {
    take: () => waiting.splice(0),
    onArrival(listener) {
      notify = listener;
    },
  };
}
