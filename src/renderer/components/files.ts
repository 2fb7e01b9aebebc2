import { useState } from 'react';
import type { ChosenFile, CallInput, Outcome } from '../../shared/ipc.ts';
import { notify } from '../app/toasts.tsx';
import { call } from '../data/bridge.ts';
import { refreshQueries } from '../data/use-query.ts';

/** Opens the file dialog. Gives no files when it is dismissed or fails. */
export async function chooseFiles(purpose: CallInput<'chooseFiles'>['purpose']): Promise<ChosenFile[]> {
  const chosen = await call('chooseFiles', { purpose });
  if (chosen.ok) return chosen.value;
  notify({ problem: chosen.problem });
  return [];
}

/** Tells the user of a saved file. Gives false for a save dialog that was dismissed. */
export function announceSaved(file: ChosenFile | null): boolean {
  if (file) notify({ text: `Saved ${file.name}.`, action: showInFolder(file) });
  return file !== null;
}

export function showInFolder({ token }: ChosenFile): { label: string; run: () => void } {
  return { label: 'Show in folder', run: () => void call('revealFile', { file: token }) };
}

/** Waits for a call that saves a file, and says how that went. */
export function useSave(): {
  save: (saving: Promise<Outcome<ChosenFile | null>>) => Promise<void>;
  pending: boolean;
} {
  const [pending, setPending] = useState(false);

  async function save(saving: Promise<Outcome<ChosenFile | null>>): Promise<void> {
    setPending(true);
    const saved = await saving;
    setPending(false);
    if (!saved.ok) notify({ problem: saved.problem });
    else if (announceSaved(saved.value)) await refreshQueries();
  }
  return { save, pending };
}
