import { useState, type ReactNode } from 'react';
import { countedEntries, type AuditSummary } from '../../../shared/audits.ts';
import { dayOf } from '../../../shared/days.ts';
import { formatDay, joined } from '../../../shared/format.ts';
import { tableOf, KIND_FACTS } from '../../../shared/kinds.ts';
import type { TableView } from '../../../shared/table.ts';
import { AuditBadges } from '../../components/audit-labels.tsx';
import { Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useQuery } from '../../data/use-query.ts';
import { Details } from './details.tsx';
import { Everything, type HeldViews, type Part } from './everything.tsx';
import { History } from './history/history.tsx';
import { Notices } from './notices.tsx';
import { SeriesActions } from './series-actions.tsx';
import { Summary } from './summary.tsx';
import { TaskTable } from './table/task-table.tsx';

export type TabId = 'to-do' | 'everything' | 'history' | 'details';

interface Props {
  audit: AuditSummary;
  /** The user has just watched it run, and so is told by name what it confirmed. */
  justEnded?: boolean;
  initialTab?: TabId;
  initialView?: TableView;
}

function lead({ kind, totals, status, startedAt, readAt, sample }: AuditSummary): string {
  return joined(' · ', [
    KIND_FACTS[kind].name,
    countedEntries(totals.entries, kind),
    `${status === 'complete' ? 'Checked' : 'Started'} ${formatDay(startedAt)}`,
    // A re-check sees the file as it was then.
    dayOf(readAt) < dayOf(startedAt) && `File read ${formatDay(readAt)}`,
    sample && 'Invented data',
  ]);
}

export function SeriesPage({ audit, justEnded, initialTab, initialView = {} }: Props): ReactNode {
  const { id } = audit;
  const { since } = initialView;
  // What is searched for, or found in an exposure, need not be open.
  const isLookUp = Boolean(initialView.search ?? initialView.exposureId ?? initialView.request);
  const [tab, setTab] = useState(initialTab ?? (isLookUp ? 'everything' : 'to-do'));
  const [part, setPart] = useState<Part>('rows');
  // One set of filters serves both lists, so a tile means the same in each.
  const [view, setView] = useState(initialView);
  const [heldViews, setHeldViews] = useState<HeldViews>({ email: {}, card: {} });
  const [firstTaskRequest, setFirstTaskRequest] = useState<object>();
  const summary = useQuery('seriesSummary', { id, since });
  const exposures = useQuery('auditExposures', { id });
  const progress = useQuery('progress', { id }).data;

  function show(only: TableView, place: 'to-do' | 'everything'): void {
    const isOfAddresses = only.kind === 'email';
    setView({ ...(!isOfAddresses && only), since });
    setHeldViews({ email: isOfAddresses ? { ...only, kind: undefined } : {}, card: {} });
    setPart(isOfAddresses ? 'email' : 'rows');
    setTab(place);
    // A link within a tab goes with that tab, and would take the focus with it.
    if (document.activeElement?.closest('[role="tabpanel"]'))
      document.querySelector<HTMLElement>('.tabs [aria-selected="true"]')?.focus();
  }

  function openFirstTask(): void {
    if (tab !== 'to-do' || Object.values(view).some(Boolean)) show({}, 'to-do');
    setFirstTaskRequest({});
  }

  const mainTable = {
    audit,
    table: tableOf(audit.kind),
    exposures: exposures.data,
    view,
    onView: (next: TableView) => setView({ ...next, since }),
  };
  return (
    <Page
      title={audit.series}
      badges={<AuditBadges audit={audit} />}
      lead={lead(audit)}
      actions={<SeriesActions audit={audit} progress={progress} onStart={openFirstTask} />}
    >
      <Answer query={summary}>
        {(figures) => (
          <>
            <Summary
              audit={audit}
              summary={figures}
              justEnded={justEnded}
              view={tab === 'everything' && part === 'email' ? { ...heldViews.email, kind: 'email' } : view}
              isToDo={tab !== 'everything'}
              onShow={show}
            />
            <Notices audit={audit} />
            <Tabs<TabId>
              label="Parts of the series"
              selected={tab}
              onSelect={(chosen) => {
                setTab(chosen);
                setFirstTaskRequest(undefined);
              }}
              tabs={[
                {
                  id: 'to-do',
                  name: 'To do',
                  count: figures.tasks.open || undefined,
                  content: (
                    <TaskTable
                      {...mainTable}
                      toDo={{
                        firstTaskRequest,
                        summary: figures,
                        onShowAll: () => show({}, 'everything'),
                        onShowAddresses: () => show({ kind: 'email', problem: 'exposed' }, 'everything'),
                      }}
                    />
                  ),
                },
                {
                  id: 'everything',
                  name: 'Everything',
                  content: (
                    <Everything
                      audit={audit}
                      exposures={exposures}
                      part={part}
                      onPart={setPart}
                      views={heldViews}
                      onViews={setHeldViews}
                      onShow={(only) => show(only, 'everything')}
                      rows={<TaskTable {...mainTable} />}
                    />
                  ),
                },
                { id: 'history', name: 'History', content: <History audit={audit} /> },
                { id: 'details', name: 'Details', content: <Details audit={audit} exposures={exposures} /> },
              ]}
            />
          </>
        )}
      </Answer>
    </Page>
  );
}
