import { clipboard } from 'electron';
import { recoveryKeyOf, recoveryTools } from '../../core/index.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

type KeyCall = 'recoveryKey' | 'copyRecoveryKey' | 'retryKey' | 'restoreKey' | 'usePresentKey' | 'setAside';

export function keyHandlers({ files, folder, keyStores, processes }: Context): Pick<Handlers, KeyCall> {
  const { keys, unlocking } = processes;
  const recoveryKey = async (): Promise<string> => recoveryKeyOf(await keys.current());
  return {
    recoveryKey,
    async copyRecoveryKey() {
      await clipboard.writeText(await recoveryKey());
      return null;
    },
    retryKey: () => keys.retry().then(() => null),
    async restoreKey({ key }) {
      await (await recoveryTools()).restoreKey(keyStores, folder, key);
      await keys.retry();
      return null;
    },
    usePresentKey: () => keys.retry({ usePresentKey: true }).then(() => null),
    async setAside() {
      const path = await (await recoveryTools()).setAside(keyStores, folder, unlocking);
      await keys.retry();
      return files.issue(path);
    },
  };
}
