import { BadgeCheck, ClipboardCheck, FileX, RotateCcw, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { wordsFor, type Priority, type Status, type Subject } from '../../shared/tasks.ts';
import { Badge, type Tone } from './badge.tsx';
import { PriorityBadge } from './priority-badge.tsx';

const LOOKS: Record<Exclude<Status, 'open'>, { tone: Tone; icon: LucideIcon }> = {
  unchanged: { tone: 'danger', icon: RotateCcw },
  done: { tone: 'info', icon: ClipboardCheck },
  decided: { tone: 'info', icon: ClipboardCheck },
  fixed: { tone: 'good', icon: BadgeCheck },
  gone: { tone: 'neutral', icon: FileX },
};

/** Where a task stands, for a table's cell. An open one shows its priority. */
export function StatusBadge({
  status,
  priority,
  subject,
}: {
  status: Status;
  priority: Priority;
  subject?: Subject;
}): ReactNode {
  if (status === 'open') return <PriorityBadge priority={priority} bare />;
  return (
    <Badge {...LOOKS[status]} bare>
      {wordsFor(subject).status[status]}
    </Badge>
  );
}
