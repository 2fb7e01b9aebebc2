import { createContext, use } from 'react';
import type { AuditSummary } from '../../shared/audits.ts';
import type { AppState, ChosenFile, Job } from '../../shared/ipc.ts';
import type { Settings } from '../../shared/settings.ts';
import type { WorkspaceInfo } from '../../shared/workspaces.ts';
import type { Query } from '../data/use-query.ts';
import type { Resume, Route } from './routes.ts';

export interface AppServices {
  /** Undefined on the welcome screen. */
  route: Route | undefined;
  navigate: (route: Route) => void;
  /** Shows a job that has just been started. */
  follow: (job: Job, resume?: Resume) => void;
  /** Opens files as a drop that nothing has claimed does. */
  sortFiles: (files: ChosenFile[]) => void;
  settings: Query<Settings>;
  state: Query<AppState>;
  /** The same one for the life of the page, though its name can change. */
  workspace: Query<WorkspaceInfo>;
  audits: Query<AuditSummary[]>;
}

export const AppContext = createContext<AppServices | null>(null);

export function useApp(): AppServices {
  const services = use(AppContext);
  if (!services) throw new Error('A screen was drawn outside the app.');
  return services;
}
