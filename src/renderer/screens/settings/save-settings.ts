import type { CallInput } from '../../../shared/ipc.ts';
import { notify } from '../../app/toasts.tsx';
import { call } from '../../data/bridge.ts';
import { refreshQueries } from '../../data/use-query.ts';

/** Saves a change, and says so in the words given, or says why it failed. */
export async function saveSettings(change: CallInput<'saveSettings'>, news?: string): Promise<void> {
  const saved = await call('saveSettings', change);
  await refreshQueries();
  if (!saved.ok) notify({ problem: saved.problem });
  else if (news) notify({ text: news });
}
