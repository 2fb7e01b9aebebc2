import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { FINDING_TYPES, type Finding } from '../../../../shared/findings.ts';
import { formatCount } from '../../../../shared/format.ts';
import { DECISION_WORDS, type Decision } from '../../../../shared/marks.ts';
import { Badge } from '../../../components/badge.tsx';

export function FindingBadges({
  findings,
  sharedBy = 1,
}: {
  findings: Finding[];
  sharedBy?: number;
}): ReactNode {
  return findings.map((finding) => (
    <Badge
      key={finding}
      tone={FINDING_TYPES[finding].serious ? 'danger' : 'neutral'}
      hint={FINDING_TYPES[finding].reason}
    >
      {FINDING_TYPES[finding].name}
      {finding === 'reused' && sharedBy > 1 && ` ×${formatCount(sharedBy)}`}
    </Badge>
  ));
}

export function DecisionBadge({ decision }: { decision: Decision | null | undefined }): ReactNode {
  if (!decision) return null;
  return (
    <Badge tone={decision.lapsed ? 'warning' : 'info'} icon={ClipboardCheck}>
      {DECISION_WORDS[decision.kind]}
      {decision.lapsed && ' (lapsed)'}
    </Badge>
  );
}
