import { createContext, use, useEffect, useEffectEvent } from 'react';
import type { AuditSummary } from '../../shared/audits.ts';
import type { AppState, ChosenFile, Job } from '../../shared/ipc.ts';
import type { Settings } from '../../shared/settings.ts';
import type { WorkspaceInfo } from '../../shared/workspaces.ts';
import type { Query } from '../data/use-query.ts';
import type { Resume, Route } from './routes.ts';
import type { Toast } from './toasts.tsx';

export type FileTaker = (files: ChosenFile[]) => void;

export interface AppServices {
  /** Undefined on the welcome screen. */
  route: Route | undefined;
  navigate: (route: Route) => void;
  notify: (toast: Toast) => void;
  /** Shows a job that has just been started. */
  follow: (job: Job, resume?: Resume) => void;
  /** Sends dropped files to `taker` until the function it gives is called. */
  claimDrops: (taker: FileTaker) => () => void;
  /** Opens files as a drop that nothing has claimed does. */
  sortFiles: FileTaker;
  settings: Query<Settings>;
  state: Query<AppState>;
  /** The same one for the life of the page, though its name can change. */
  workspace: Query<WorkspaceInfo>;
  audits: Query<AuditSummary[]>;
}

export const AppContext = createContext<AppServices | null>(null);

/** Apart from the rest, since progress changes ten times a second. */
export const JobsContext = createContext<Job[]>([]);

export function useApp(): AppServices {
  const services = use(AppContext);
  if (!services) throw new Error('A screen was drawn outside the app.');
  return services;
}

/** Takes the files dropped anywhere on the window while the component is shown. */
export function useDroppedFiles(taker: FileTaker): void {
  const { claimDrops } = useApp();
  const take = useEffectEvent(taker);
  useEffect(() => claimDrops((files) => take(files)), [claimDrops]);
}
