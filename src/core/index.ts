// What a front end may use without opening a data folder. `--help` loads this file, so it must reach no database:
// that is behind engine.ts, and the writers of reports are behind report/index.ts.
export { chosenWorkspace, dataFolder } from './data-folder.ts';
export { readPipe } from './import/source-file.ts';
export { toProblem } from './problems.ts';
export { escapeControls } from '../shared/escape-text.ts';
export { escapedJson } from './report/escape.ts';
export { verdictName } from '../shared/audit-view.ts';
export { describeDecision } from './report/model/words.ts';
export { appVersion, resourcePath } from './resources.ts';
export { scrubCardNumbers } from './scrub.ts';
export { checkedAccount, forgetAccount, loadAccount, saveAccount } from './secrets/account.ts';
export { openKeyStores, recoveryKeyOf, type KeyStores, type WorkspaceKeys } from './secrets/data-key.ts';
export { exitIfPrompting, keychainError, openKeychain, type Keychain } from './secrets/keychain.ts';
export type { UnlockOptions } from './workspaces/unlock.ts';
export { keyFingerprint, keyId, signingKey } from './secrets/keys.ts';
export { normaliseBaseUrl } from './sources/service/client/base-url.ts';
export { ENDPOINTS, type Account, type Endpoint } from './sources/service/client/service.ts';
export { requestsThisMonth } from './sources/service/usage.ts';
export {
  describeWorkspace,
  findWorkspace,
  listWorkspaces,
  workspaceAt,
  type Workspace,
} from './workspaces/workspace.ts';

export { siteListUrl } from './sites/address.ts';
export { pwnedUrl } from './sources/pwned/address.ts';

export const corpusTools = (): Promise<typeof import('./sources/corpus/tools.ts')> =>
  import('./sources/corpus/tools.ts');
export const managerTools = (): Promise<typeof import('./import/programs/manager-program.ts')> =>
  import('./import/programs/manager-program.ts');
export const recognisingTools = (): Promise<typeof import('./recognise.ts')> => import('./recognise.ts');
export const siteListTools = (): Promise<typeof import('./sites/tools.ts')> => import('./sites/tools.ts');
export const workspaceTools = (): Promise<typeof import('./workspaces/manage.ts')> =>
  import('./workspaces/manage.ts');
export const unlockTools = (): Promise<typeof import('./workspaces/unlock.ts')> =>
  import('./workspaces/unlock.ts');
export const recoveryTools = (): Promise<typeof import('./workspaces/recovery.ts')> =>
  import('./workspaces/recovery.ts');
export const restoreTools = (): Promise<typeof import('./backup/restore.ts')> =>
  import('./backup/restore.ts');
export const backupReadingTools = (): Promise<typeof import('./backup/open-backup.ts')> =>
  import('./backup/open-backup.ts');
export const workspaceSummaryTools = (): Promise<typeof import('./workspaces/summary.ts')> =>
  import('./workspaces/summary.ts');
