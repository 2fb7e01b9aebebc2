import type { ReactNode } from 'react';
import { isListedBreach, type ExposureOverview } from '../../../shared/exposures.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { tableHolding } from '../../../shared/kinds.ts';
import { useApp } from '../../app/context.ts';
import { AuditBadges } from '../../components/audit-labels.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { Answer } from '../../components/states.tsx';
import { PaneSection } from '../../components/table/detail-pane.tsx';
import { Lines } from '../../components/table/columns.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { PersonLink } from '../overview/entry-link.tsx';
import { ExposureFacts } from './exposure-facts.tsx';

export function ExposurePane({ exposure, demo }: { exposure: ExposureOverview; demo: boolean }): ReactNode {
  const fetching = useCommand('fetchExposure');
  const { record, fetchedAt } = fetching.data ?? exposure;
  const Affected = isListedBreach(exposure.id) ? AffectedLogins : AffectedPeople;
  return (
    <>
      <PaneSection>
        {record ? (
          <ExposureFacts record={record} fetchedAt={fetchedAt} />
        ) : (
          <>
            <p>The service gave no details of this exposure. The findings stand.</p>
            <ProblemBanner problem={fetching.problem} />
            <div className="row">
              <Button
                small
                isPending={fetching.pending}
                onPress={() => void fetching.run({ demo, exposureId: exposure.id })}
              >
                Ask again
              </Button>
            </div>
          </>
        )}
      </PaneSection>
      {exposure.audits.map((audit) => (
        <Affected key={audit.id} audit={audit} exposureId={exposure.id} />
      ))}
    </>
  );
}

interface AffectedProps {
  audit: ExposureOverview['audits'][number];
  exposureId: string;
}

function AffectedLogins({ audit: { id, items }, exposureId }: AffectedProps): ReactNode {
  const page = useQuery('tableRows', { id, exposureId });
  return (
    <PaneSection title={`${counted(items, 'password')} of yours`}>
      <Answer query={page}>
        {({ rows, next }) => (
          <ul className="divided">
            {rows.map(
              (line) =>
                'row' in line && (
                  <li key={line.row.number}>
                    <Lines first={line.row.title} second={line.row.entry?.username} />
                  </li>
                ),
            )}
            {next && <li className="muted">Filter the series’ list by this exposure to see them all.</li>}
          </ul>
        )}
      </Answer>
    </PaneSection>
  );
}

const MOST_NAMED = 20;

/**
 * The people in an exposure, each with a link to their page. The audit's own table has the rest, and can act on them.
 */
function AffectedPeople({ audit, exposureId }: AffectedProps): ReactNode {
  const { navigate, audits } = useApp();
  const page = useQuery('items', { id: audit.id, exposureId, limit: MOST_NAMED });
  const summary = audits.data?.find(({ id }) => id === audit.id);
  return (
    <PaneSection title={`${counted(audit.items, 'item')} of yours`}>
      <div className="row">
        <LinkButton onPress={() => navigate({ screen: 'audit', id: audit.id, view: { exposureId } })}>
          Show in {audit.name}
        </LinkButton>
        {summary && <AuditBadges audit={summary} />}
      </div>
      <Answer query={page}>
        {({ rows, next }) => (
          <ul className="stack tight">
            {[
              ...new Set(
                rows.flatMap(({ label, hasLabel, kind }) =>
                  !hasLabel || (summary && tableHolding(summary.kind, kind).isEntry) ? [] : label,
                ),
              ),
            ].map((person) => (
              <li key={person}>
                <PersonLink person={person} />
              </li>
            ))}
            {next && <li className="muted">And {formatCount(audit.items - rows.length)} more.</li>}
          </ul>
        )}
      </Answer>
    </PaneSection>
  );
}
