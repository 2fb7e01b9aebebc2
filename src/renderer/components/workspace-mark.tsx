import type { ReactNode } from 'react';
import './workspace-mark.css';

/** The name's first letter, which is all that a narrow sidebar has room for. */
export function WorkspaceMark({ name }: { name: string }): ReactNode {
  return (
    <span className="workspace-mark" aria-hidden>
      {new Intl.Segmenter().segment(name).containing(0)?.segment.toUpperCase()}
    </span>
  );
}
