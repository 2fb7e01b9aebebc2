import { Info, TriangleAlert, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import { Button, IconButton } from '../components/button.tsx';
import { createStore } from '../data/store.ts';

export type Toast =
  | { text: string; stays?: boolean; action?: { label: string; run: () => void } }
  | { problem: Problem };
type Shown = Toast & { id: number };

const MOST_SHOWN = 3;
const LINGER_MILLISECONDS = 8000;

const toasts = createStore<Shown[]>([]);
let lastId = 0;

export function notify(toast: Toast): void {
  toasts.change((shown) => [...shown, { ...toast, id: ++lastId }].slice(-MOST_SHOWN));
}

function dismiss(id: number): void {
  toasts.change((shown) => shown.filter((toast) => toast.id !== id));
}

export function Toasts(): ReactNode {
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {toasts.useValue().map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </section>
  );
}

/** A problem stays until it is dismissed; news goes by itself, unless it is being read. */
function ToastView({ toast }: { toast: Shown }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if ('problem' in toast || toast.stays) return undefined;
    const timer = setInterval(() => {
      if (!element.current?.matches(':hover, :focus-within')) dismiss(toast.id);
    }, LINGER_MILLISECONDS);
    return () => clearInterval(timer);
  }, [toast]);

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
