import { ChevronDown, ChevronsUp, ChevronUp, Equal, Minus, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { PRIORITY_WORDS, type Priority } from '../../shared/tasks.ts';
import { Badge, type Tone } from './badge.tsx';

const LOOKS: Record<Priority, { tone: Tone; icon: LucideIcon }> = {
  urgent: { tone: 'danger', icon: ChevronsUp },
  high: { tone: 'dictionary', icon: ChevronUp },
  medium: { tone: 'warning', icon: Equal },
  low: { tone: 'neutral', icon: ChevronDown },
  none: { tone: 'neutral', icon: Minus },
};

/** A row's colour. One with nothing open has none. */
export function priorityTone(priority: Priority): Tone | undefined {
  return priority === 'none' ? undefined : LOOKS[priority].tone;
}

export function PriorityBadge({ priority, bare }: { priority: Priority; bare?: boolean }): ReactNode {
  return (
    <Badge {...LOOKS[priority]} bare={bare}>
      {PRIORITY_WORDS[priority]}
    </Badge>
  );
}
