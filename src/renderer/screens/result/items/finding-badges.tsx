import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../../../shared/format.ts';
import { DECISION_WORDS, type Decision } from '../../../../shared/marks.ts';
import { FINDING_WORDS, type Finding } from '../../../../shared/verdicts.ts';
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
      tone={finding === 'sensitive-data' ? 'danger' : 'neutral'}
      hint={FINDING_WORDS[finding].meaning}
    >
      {FINDING_WORDS[finding].name}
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
