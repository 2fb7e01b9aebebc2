import { FileUp } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { ChosenFile } from '../../shared/ipc.ts';
import { notify } from './toasts.tsx';

type FileTaker = (files: ChosenFile[]) => void;

const takers = new Set<FileTaker>();

/** The newest claim wins, so a dialog takes a drop ahead of the screen behind it. */
export function currentTaker(): FileTaker | undefined {
  return [...takers].at(-1);
}

/** Claims the files dropped anywhere on the window while the component is shown. */
export function useDroppedFiles(taker: FileTaker): void {
  const take = useEffectEvent(taker);
  useEffect(() => {
    const claim: FileTaker = (files) => take(files);
    takers.add(claim);
    return () => void takers.delete(claim);
  }, []);
}

/** Makes the whole window a place to drop files. */
export function DropTarget({ onFiles }: { onFiles: FileTaker }): ReactNode {
  const [depth, setDepth] = useState(0);
  const take = useEffectEvent(async (files: File[]) => {
    const dropped = await window.exposureAudit.dropFiles(files);
    if (dropped.ok) onFiles(dropped.value);
    else notify({ problem: dropped.problem });
  });

  useEffect(() => {
    const listening = new AbortController();
    function on(
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act?: (transfer: DataTransfer) => void,
    ): void {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, listening);
    }
    on('dragenter', () => setDepth((count) => count + 1));
    on('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    on('dragover');
    on('drop', (transfer) => {
      setDepth(0);
      void take([...transfer.files]);
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="drop-overlay">
      <FileUp size={36} />
      <strong>Drop to open</strong>
      <span className="muted">Nothing is sent until you say so.</span>
    </div>
  );
}
