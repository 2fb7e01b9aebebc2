import type { ReactNode } from 'react';
import type { Totals } from '../../../shared/audits.ts';
import { FINDING_TYPES, type Finding } from '../../../shared/findings.ts';
import { formatCount } from '../../../shared/format.ts';
import type { ItemKind } from '../../../shared/verdicts.ts';
import { LinkButton } from '../../components/button.tsx';
import { findingsIn } from './filters.tsx';

interface Props {
  totals: Totals;
  kinds: ItemKind[];
  onChoose: (finding: Finding) => void;
}

export function FindingCounts({ totals, kinds, onChoose }: Props): ReactNode {
  const findings = findingsIn(totals, kinds);
  if (findings.length === 0) return null;
  return (
    <div className="finding-counts">
      {findings.map((finding) => (
        <LinkButton key={finding} onPress={() => onChoose(finding)}>
          {FINDING_TYPES[finding].name}: {formatCount(totals.findings[finding])}
        </LinkButton>
      ))}
    </div>
  );
}
