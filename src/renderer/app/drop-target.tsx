import { FileUp } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useApp, type AppServices, type FileTaker } from './context.ts';

/** The newest claim wins, so a dialog takes a drop ahead of the screen behind it. */
export function useDropClaims(): Pick<AppServices, 'claimDrops'> & {
  currentTaker: () => FileTaker | undefined;
} {
  const takers = useRef<FileTaker[]>([]);
  return {
    claimDrops: useCallback((taker) => {
      takers.current.push(taker);
      return () => {
        takers.current = takers.current.filter((other) => other !== taker);
      };
    }, []),
    currentTaker: () => takers.current.at(-1),
  };
}

/** Makes the whole window a place to drop files. */
export function DropTarget({ onFiles }: { onFiles: FileTaker }): ReactNode {
  const { notify } = useApp();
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
