import { Hourglass } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { TableView } from '../../../shared/table.ts';
import { useApp } from '../../app/context.ts';
import { useJobs } from '../../app/jobs.ts';
import { Button } from '../../components/button.tsx';
import { Page } from '../../components/page.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { call } from '../../data/bridge.ts';
import { useQuery, refreshQueries } from '../../data/use-query.ts';
import { SeriesPage, type TabId } from './series-page.tsx';
import './result.css';

interface Props {
  id: string;
  justEnded?: boolean;
  tab?: TabId;
  view?: TableView;
}

/** A series as one of its audits shows it, which is usually the latest. */
export default function Result({ id, justEnded, tab, view }: Props): ReactNode {
  const query = useQuery('audit', { id });
  const audit = query.data;
  const finishedId = audit?.running === false && audit.id;
  useEffect(() => {
    if (finishedId) void call('markSeen', { id: finishedId });
  }, [finishedId]);
  if (audit && !audit.running)
    return <SeriesPage audit={audit} justEnded={justEnded} initialTab={tab} initialView={view} />;
  return (
    <Page title={audit?.series ?? 'Audit'}>
      <Answer query={query}>{() => <Running id={id} />}</Answer>
    </Page>
  );
}

/** Totals lag while an audit runs, and would read as a result, so none is shown. */
function Running({ id }: { id: string }): ReactNode {
  const { navigate } = useApp();
  const job = useJobs().find(({ state, progress }) => state !== 'ended' && progress.auditId === id);
  return (
    <Empty
      card
      icon={Hourglass}
      title="This audit is still running"
      actions={
        job ? (
          <Button onPress={() => navigate({ screen: 'job', jobId: job.jobId })}>Show its progress</Button>
        ) : (
          <Button onPress={() => void refreshQueries()}>Look again</Button>
        )
      }
    >
      {!job && 'It was started outside this window. '}Its result appears here when it ends.
    </Empty>
  );
}
