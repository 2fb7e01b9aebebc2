import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';

/** The invitation to drop a file. The whole window takes the drop. */
export function DropZone({
  title,
  hint,
  children,
}: {
  title: string;
  hint: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="drop-zone">
      <span className="state-icon tone-info">
        <FileUp size={20} />
      </span>
      <h2>{title}</h2>
      <p className="muted">{hint}</p>
      <div className="row">{children}</div>
    </div>
  );
}
