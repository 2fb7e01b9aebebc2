import type { ReactNode } from 'react';
import { isListedBreach, type ExposureOverview } from '../../../shared/exposures.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { AuditBadges } from '../../components/audit-labels.tsx';
import { VerdictBadge } from '../../components/badge.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { Answer } from '../../components/states.tsx';
import { Lines } from '../../components/table/columns.tsx';
import { PaneSection } from '../../components/table/detail-pane.tsx';
import { useCommand } from '../../data/use-command.ts';
import { usePages } from '../../data/use-pages.ts';
import { useQuery } from '../../data/use-query.ts';
import { ExposureFacts } from './exposure-facts.tsx';

export function ExposurePane({ exposure, demo }: { exposure: ExposureOverview; demo: boolean }): ReactNode {
  const fetching = useCommand('fetchExposure');
  const { record, fetchedAt } = fetching.data ?? exposure;
  const Affected = isListedBreach(exposure.id) ? AffectedLogins : AffectedItems;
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
            {next && <li className="muted">Filter the fix list by this exposure to see them all.</li>}
          </ul>
        )}
      </Answer>
    </PaneSection>
  );
}

function AffectedItems({ audit, exposureId }: AffectedProps): ReactNode {
  const { navigate, audits } = useApp();
  const {
    rows,
    problem,
    loading = false,
    reload,
    loadMore,
  } = usePages('items', { id: audit.id, exposureId });
  const summary = audits.data?.find(({ id }) => id === audit.id);
  return (
    <PaneSection title={`${counted(audit.items, 'item')} of yours`}>
      <div className="row">
        <LinkButton onPress={() => navigate({ screen: 'audit', id: audit.id })}>{audit.name}</LinkButton>
        {summary && <AuditBadges audit={summary} />}
      </div>
      <Answer query={{ data: rows, problem, loading, reload: () => reload?.() }}>
        {(items) => (
          <ul className="divided">
            {items.map(({ number, label, card, verdict }) => (
              <li key={number} className="row">
                <span className="grow">
                  <Lines first={label} second={card ? `${card.brand} ${card.last4}` : undefined} />
                </span>
                <VerdictBadge verdict={verdict} bare />
              </li>
            ))}
          </ul>
        )}
      </Answer>
      {rows && rows.length < audit.items && (
        <div className="row spread">
          <small>The first {formatCount(rows.length)} are shown.</small>
          {loadMore && (
            <Button small onPress={loadMore}>
              Show more
            </Button>
          )}
        </div>
      )}
    </PaneSection>
  );
}
