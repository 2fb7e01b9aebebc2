import { useState } from 'react';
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

/** Tells the user of a saved file. Gives false for a save dialog that was dismissed. */
export function useAnnounceSaved(): (file: ChosenFile | null) => boolean {
  const { notify } = useApp();
  return (file) => {
    if (!file) return false;
    notify({ text: `Saved ${file.name}.`, action: showInFolder(file) });
    return true;
  };
}

export function showInFolder({ token }: ChosenFile): { label: string; run: () => void } {
  return { label: 'Show in folder', run: () => void call('revealFile', { file: token }) };
}

/** Makes a call that saves a file, and says how that went. */
export function useSave(): {
  save: (saving: Promise<Outcome<ChosenFile | null>>) => Promise<void>;
  pending: boolean;
} {
  const { notify } = useApp();
  const announce = useAnnounceSaved();
  const [pending, setPending] = useState(false);

  async function save(saving: Promise<Outcome<ChosenFile | null>>): Promise<void> {
    setPending(true);
    const saved = await saving;
    setPending(false);
    if (!saved.ok) notify({ problem: saved.problem });
    else if (announce(saved.value)) await refreshQueries();
  }
  return { save, pending };
}
