import { useEffect, type ReactNode } from 'react';
import type { TableView } from '../../../shared/table.ts';
import { Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { call } from '../../data/bridge.ts';
import { useQuery } from '../../data/use-query.ts';
import { Running } from './running.tsx';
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
