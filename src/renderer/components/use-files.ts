import type { CallInput, ChosenFile, Outcome } from '../../shared/ipc.ts';
import { useApp } from '../app/context.ts';
import { call } from '../data/bridge.ts';
import { refreshQueries } from '../data/use-query.ts';

/** Opens the file dialog. Gives no files when it is dismissed or fails. */
export function useChooseFiles(): (purpose: CallInput<'chooseFiles'>['purpose']) => Promise<ChosenFile[]> {
  const { notify } = useApp();
  return async (purpose) => {
    const chosen = await call('chooseFiles', { purpose });
    if (chosen.ok) return chosen.value;
    notify({ problem: chosen.problem });
    return [];
  };
}

/** Tells the user how a save went. */
export function useAnnounceSaved(): (outcome: Outcome<ChosenFile | null>) => void {
  const { notify } = useApp();
  return (outcome) => {
    if (!outcome.ok) return notify({ problem: outcome.problem });
    const file = outcome.value;
    if (!file) return;
    void refreshQueries();
    notify({
      text: `Saved ${file.name}.`,
      action: { label: 'Show in folder', run: () => void call('revealFile', { file: file.token }) },
    });
  };
}
