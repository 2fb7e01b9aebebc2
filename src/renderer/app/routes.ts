import type { CallInput, ChosenFile } from '../../shared/ipc.ts';
import type { TableView } from '../../shared/table.ts';

/** What finishing an audit was given. */
export type Resume = Pick<CallInput<'resumeAudit'>, 'id' | 'files' | 'maxRequests' | 'pwned'>;

export type Route =
  | { screen: 'new'; start?: ChosenFile[]; series?: string }
  /** With `resume`, the job can be started again with a password. */
  | { screen: 'job'; jobId: string; resume?: Resume }
  /** The table starts with what is new `since` an earlier audit, or else with `view`. */
  | {
      screen: 'audit';
      id: string;
      justEnded?: true;
      tab?: 'everything' | 'history';
      since?: string;
      view?: TableView;
    }
  | { screen: 'person'; person: string }
  | { screen: 'report'; id?: string }
  | { screen: 'verify'; file?: ChosenFile }
  | { screen: 'overview' | 'exposures' | 'domains' | 'activity' | 'settings' | 'help' };
