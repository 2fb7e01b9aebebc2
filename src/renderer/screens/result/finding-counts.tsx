import type { ReactNode } from 'react';
import type { AuditView } from '../../../shared/audit-view.ts';
import type { Finding } from '../../../shared/findings.ts';
import { formatCount } from '../../../shared/format.ts';
import { LinkButton } from '../../components/button.tsx';

interface Props {
  view: AuditView;
  onChoose: (finding: Finding) => void;
}

export function FindingCounts({ view: { findings }, onChoose }: Props): ReactNode {
  if (findings.length === 0) return null;
  return (
    <div className="finding-counts">
      {findings.map(({ finding, name, count }) => (
        <LinkButton key={finding} onPress={() => onChoose(finding)}>
          {name}: {formatCount(count)}
        </LinkButton>
      ))}
    </div>
  );
}
