import type { CallInput } from '../../../shared/ipc.ts';
import { useApp } from '../../app/context.ts';
import { call } from '../../data/bridge.ts';
import { refreshQueries } from '../../data/use-query.ts';

/** Saves a change, and says so in the words given, or says why it failed. */
export function useSaveSettings(): (change: CallInput<'saveSettings'>, news?: string) => Promise<void> {
  const { notify } = useApp();
  return async (change, news) => {
    const saved = await call('saveSettings', change);
    await refreshQueries();
    if (!saved.ok) notify({ problem: saved.problem });
    else if (news) notify({ text: news });
  };
}
