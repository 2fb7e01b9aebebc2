import { app } from 'electron';
import { fileArguments } from './file-arguments.ts';

/** Files that the system asked the app to open. They wait here until the window takes them. */
export interface OpenedFiles {
  take(): string[];
  /** Also called when a second instance was started with no file. */
  onArrival(listener: () => void): void;
}

/** Null when another instance is running, which has then been handed this one's files. */
export function claimInstance(): OpenedFiles | null {
  const waiting = fileArguments(process.argv, process.defaultApp === true);
  // Sent as data, because Chromium reorders the arguments that it passes on.
  if (!app.requestSingleInstanceLock({ paths: waiting })) return null;

  let notify: (() => void) | undefined;
  const arrive = (paths: string[]): void => {
    waiting.push(...paths);
    notify?.();
  };
  app.on('second-instance', (_event, _argv, _folder, data) => arrive(pathsIn(data)));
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
