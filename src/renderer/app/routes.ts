import type { CallInput, ChosenFile } from '../../shared/ipc.ts';
import type { AuditKind } from '../../shared/verdicts.ts';

/** What finishing an audit was given. */
export type Resume = Pick<CallInput<'resumeAudit'>, 'id' | 'files' | 'maxRequests' | 'pwned'>;

export type Route =
  | { screen: 'new'; kind: AuditKind; start?: ChosenFile[] }
  /** With `resume`, the job can be started again with a password. */
  | { screen: 'job'; jobId: string; resume?: Resume }
  /** `since` is an earlier audit, whose comparison with this one is shown first. `search` is for its table. */
  | { screen: 'audit'; id: string; tab?: 'changes'; since?: string; search?: string }
  | { screen: 'report'; id?: string }
  | { screen: 'verify'; file?: ChosenFile }
  | { screen: 'overview' | 'history' | 'exposures' | 'domains' | 'activity' | 'settings' | 'help' };
