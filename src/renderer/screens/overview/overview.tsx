import { ArrowRight, LayoutDashboard, Plus, RefreshCw } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { takes } from '../../../shared/kinds.ts';
import { describeOverview, type NextStep, type Overview as Data } from '../../../shared/overview.ts';
import { areInUse } from '../../../shared/site-lists.ts';
import { useApp } from '../../app/context.ts';
import { useJobs } from '../../app/jobs.ts';
import { notify } from '../../app/toasts.tsx';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Button } from '../../components/button.tsx';
import { SearchField } from '../../components/fields.tsx';
import { Panel } from '../../components/page.tsx';
import { Place } from '../../components/place.tsx';
import { RecoveryKeyPrompt } from '../../components/recovery-key.tsx';
import { SamplesBanner, TrySamples } from '../../components/samples.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { Requests } from './requests.tsx';
import { SearchResults } from './search-results.tsx';
import { SeriesTable } from './series-table.tsx';
import { SharedPasswords } from './shared-passwords.tsx';
import './overview.css';

const Exposures = lazy(() => import('../exposures/exposures.tsx'));
const Domains = lazy(() => import('../domains/domains.tsx'));

const SERVICE_TABS = [
  { id: 'exposures', name: 'Exposures', content: <Exposures /> },
  { id: 'domains', name: 'Domains', content: <Domains /> },
];

export function Overview({ initialTab }: { initialTab: string }): ReactNode {
  const { state, audits } = useApp();
  // What a service has answered can still be read after signing out.
  const hasService = Boolean(state.data?.access.credentials) || audits.data?.some(({ service }) => service);
  return (
    <Place
      title="Overview"
      initialTab={initialTab}
      tabs={[{ id: 'overview', name: 'Summary', content: <Summary /> }, ...(hasService ? SERVICE_TABS : [])]}
    />
  );
}

function Summary(): ReactNode {
  const overview = useQuery('overview', {});
  const [search, setSearch] = useState('');
  const recheck = useCommand('recheckAll');
  const rechecking = useJobs().some((job) => job.rechecks && job.state !== 'ended');
  const hasLists = areInUse(useQuery('siteLists', {}).data?.lists ?? []);

  async function recheckAll(): Promise<void> {
    const started = await recheck.run({});
    if (!started.ok) notify({ problem: started.problem });
  }

  return (
    <Answer query={overview}>
      {(data) => {
        if (data.series.length === 0) return <NoAudits />;
        const { answer, detail } = describeOverview(data);
        return (
          <>
            <div className="page-head overview-answer">
              <div>
                <div className="row">
                  <h2 className="headline">{answer}</h2>
                  {data.series.every(({ demo }) => demo) && <DemoBadge />}
                </div>
                {detail && <p className="muted">{detail}</p>}
              </div>
              <div className="row">
                <SearchField label="Find a person or site" value={search} onChange={setSearch} />
                {data.series.some(
                  ({ kept, kind, demo }) => kept || (hasLists && takes(kind, 'site-lists') && !demo),
                ) && (
                  <Button
                    icon={RefreshCw}
                    isPending={recheck.pending || rechecking}
                    onPress={() => void recheckAll()}
                  >
                    Re-check all
                  </Button>
                )}
              </div>
            </div>
            {search.trim() ? (
              <SearchResults text={search} onClear={() => setSearch('')} />
            ) : (
              <>
                <SamplesBanner />
                <RecoveryKeyPrompt />
                <NextSteps data={data} onRecheck={() => void recheckAll()} />
                <Requests requests={data.requests} />
                <SeriesTable series={data.series} />
                <SharedPasswords data={data} />
              </>
            )}
          </>
        );
      }}
    </Answer>
  );
}

function NoAudits(): ReactNode {
  const { navigate } = useApp();
  return (
    <Empty
      card
      icon={LayoutDashboard}
      title="No audits yet"
      actions={
        <>
          <Button variant="primary" icon={Plus} onPress={() => navigate({ screen: 'new' })}>
            Audit a file
          </Button>
          <TrySamples />
        </>
      }
    >
      Drop a vault export, a card file or an address list anywhere on this window.
    </Empty>
  );
}

function NextSteps({ data, onRecheck }: { data: Data; onRecheck: () => void }): ReactNode {
  const { navigate } = useApp();
  function take({ action, auditId: id = '', person }: NextStep): void {
    const series = data.series.find(({ latest }) => latest === id);
    if (person) navigate({ screen: 'person', person });
    else if (action === 'recheck') onRecheck();
    else if (action === 'shared-passwords') document.getElementById('shared-passwords')?.focus();
    else if (action === 'new-file') navigate({ screen: 'new' });
    else if (action === 'changes' && series)
      navigate({ screen: 'audit', id: series.latest, since: series.seen });
    else navigate({ screen: 'audit', id });
  }
  if (data.next.length === 0) return null;
  return (
    <Panel title="What to do next">
      <ol className="next-steps">
        {data.next.map((step) => (
          <li key={step.text} className={step.action === 'person' ? 'alarming' : undefined}>
            <button type="button" onClick={() => take(step)}>
              <span className="grow">{step.text}</span>
              <ArrowRight />
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
