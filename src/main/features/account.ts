import { app } from 'electron';
import {
  checkedAccount,
  keyFingerprint,
  keyId,
  recoveryKeyOf,
  requestsThisMonth,
  signingKey,
} from '../../core/index.ts';
import type { AppState } from '../../shared/ipc.ts';
import { connectionFor } from '../connection.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

export function accountHandlers({
  folder,
  processes,
  secrets,
}: Context): Pick<Handlers, 'appState' | 'signIn' | 'signOut' | 'testConnection'> {
  async function appState(): Promise<AppState> {
    const { status, dataKey } = await secrets.current();
    return {
      version: app.getVersion(),
      electronVersion: process.versions.electron,
      dataFolder: folder,
      access: status,
      requestsThisMonth: requestsThisMonth(folder, status.baseUrl),
      signerFingerprint: dataKey.lasting ? keyFingerprint(signingKey(dataKey)) : null,
      recoveryKeyId: keyId(recoveryKeyOf(await processes.keys.current())),
    };
  }

  return {
    appState,
    signIn: (account) => secrets.signIn(account).then(appState),
    signOut: () => secrets.signOut().then(appState),
    async testConnection({ account }) {
      const tested = account ? checkedAccount(account) : (await secrets.reload()).account;
      return processes.background('testConnection', await connectionFor(tested));
    },
  };
}
