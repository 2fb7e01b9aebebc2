import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from './badge.tsx';

export function MonitoringBadge({ monitored }: { monitored: boolean | null }): ReactNode {
  if (monitored === null) return <Badge>Unknown</Badge>;
  return monitored ? (
    <Badge tone="good" icon={Eye}>
      Monitored
    </Badge>
  ) : (
    <Badge tone="warning" icon={EyeOff}>
      Not monitored
    </Badge>
  );
}
