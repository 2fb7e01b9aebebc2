import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useDocumentEvent } from '../../data/use-document-event.ts';
import { IconButton } from '../button.tsx';

export interface Detail {
  title: string;
  subtitle?: string;
  content: ReactNode;
}

interface Props extends Detail {
  /** The pane takes the focus whenever this becomes another object. */
  focusRequest: object | null;
  onClose: () => void;
}

/** Sits beside its table. In a narrow window it lies over it, and closes when the focus moves on, so as never to hide that. */
export function DetailPane({ title, subtitle, content, focusRequest, onClose }: Props): ReactNode {
  const pane = useRef<HTMLElement>(null);

  function closeToTable(): void {
    pane.current?.parentElement?.querySelector('table')?.focus({ preventScroll: true });
    onClose();
  }

  function onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || document.querySelector('[role="dialog"]')) return;
    event.preventDefault();
    closeToTable();
  }
  useDocumentEvent('keydown', onKey, { capture: true });
  useDocumentEvent('focusin', ({ target }) => {
    const isOver = pane.current && getComputedStyle(pane.current).position === 'fixed';
    if (
      isOver &&
      target instanceof Element &&
      target.closest('main') &&
      !pane.current?.parentElement?.contains(target)
    )
      onClose();
  });

  useEffect(() => {
    if (focusRequest) pane.current?.focus({ preventScroll: true });
  }, [focusRequest]);

  return (
    <section ref={pane} className="pane" aria-label="Details" tabIndex={-1}>
      <div className="pane-head">
        <div className="grow">
          <h2>{title}</h2>
          {subtitle && <p className="muted">{subtitle}</p>}
        </div>
        <IconButton icon={X} label="Close details" onPress={closeToTable} />
      </div>
      {content}
    </section>
  );
}

export function PaneSection({
  title,
  aside,
  children,
}: {
  title?: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="pane-section stack tight">
      {title && (
        <div className="row spread">
          <h3>{title}</h3>
          {aside}
        </div>
      )}
      {children}
    </div>
  );
}
