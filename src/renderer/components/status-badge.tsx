import { BadgeCheck, ClipboardCheck, FileX, RotateCcw, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { STATUS_WORDS, type Priority, type Status } from '../../shared/tasks.ts';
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
export function StatusBadge({ status, priority }: { status: Status; priority: Priority }): ReactNode {
  if (status === 'open') return <PriorityBadge priority={priority} bare />;
  return (
    <Badge {...LOOKS[status]} bare>
      {STATUS_WORDS[status]}
    </Badge>
  );
}
