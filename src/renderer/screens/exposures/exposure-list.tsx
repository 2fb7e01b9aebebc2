import type { ReactNode } from 'react';
import { exposureDay, exposureTitle, newestFirst, type AuditExposure } from '../../../shared/exposures.ts';
import { joined } from '../../../shared/format.ts';
import { Lines } from '../../components/table/columns.tsx';
import { PaneSection } from '../../components/table/detail-pane.tsx';
import { ExposureFacts } from './exposure-facts.tsx';

/** The exposures of one entry or item, for its pane. */
export function ExposureList({ exposures }: { exposures: AuditExposure[] }): ReactNode {
  if (exposures.length === 0) return null;
  return (
    <PaneSection title="Exposures">
      {exposures.toSorted(newestFirst).map((exposure) => (
        <FoldedExposure key={exposure.id} exposure={exposure} />
      ))}
    </PaneSection>
  );
}

export function FoldedExposure({
  exposure,
  badge,
}: {
  exposure: AuditExposure;
  badge?: ReactNode;
}): ReactNode {
  const { record, fetchedAt } = exposure;
  return (
    <details className="disclosure">
      <summary>
        <span className="grow">
          <Lines
            first={exposureTitle(exposure)}
            second={joined(' · ', [exposureDay(exposure), record?.source])}
          />
        </span>
        {badge}
      </summary>
      {record ? (
        <ExposureFacts record={record} fetchedAt={fetchedAt} />
      ) : (
        <p className="muted">The service gave no details of this exposure. The finding stands.</p>
      )}
    </details>
  );
}
