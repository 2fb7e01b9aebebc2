import { Info, TriangleAlert, X } from 'lucide-react';
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import { Button, IconButton } from '../components/button.tsx';

export type Toast =
  { text: string; stays?: boolean; action?: { label: string; run: () => void } } | { problem: Problem };
type Shown = Toast & { id: number };

const MOST_SHOWN = 3;
const LINGER_MILLISECONDS = 8000;

export function useToasts(): {
  toasts: Shown[];
  notify: (toast: Toast) => void;
  dismiss: (id: number) => void;
} {
  const [toasts, setToasts] = useState<Shown[]>([]);
  const count = useRef(0);
  return {
    toasts,
    notify: useCallback((toast) => {
      const id = ++count.current;
      setToasts((shown) => [...shown, { ...toast, id }].slice(-MOST_SHOWN));
    }, []),
    dismiss: useCallback((id) => setToasts((shown) => shown.filter((toast) => toast.id !== id)), []),
  };
}

export function Toasts({ toasts, dismiss }: { toasts: Shown[]; dismiss: (id: number) => void }): ReactNode {
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {toasts.map((toast) => (
        <ToastView key={toast.id} toast={toast} dismiss={dismiss} />
      ))}
    </section>
  );
}

/** A problem stays until it is dismissed; news goes by itself, unless it is being read. */
function ToastView({ toast, dismiss }: { toast: Shown; dismiss: (id: number) => void }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if ('problem' in toast || toast.stays) return undefined;
    const timer = setInterval(() => {
      if (!element.current?.matches(':hover, :focus-within')) dismiss(toast.id);
    }, LINGER_MILLISECONDS);
    return () => clearInterval(timer);
  }, [toast, dismiss]);

  const action = 'action' in toast ? toast.action : undefined;
  return (
    <div className="toast" ref={element}>
      {'problem' in toast ? <TriangleAlert className="tone-danger" /> : <Info className="tone-info" />}
      <p className="grow">
        {'problem' in toast ? `${toast.problem.message} ${toast.problem.remedy}` : toast.text}
      </p>
      {action && (
        <Button
          small
          onPress={() => {
            dismiss(toast.id);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onPress={() => dismiss(toast.id)} />
    </div>
  );
}
