import { ArrowRight, LayoutDashboard, Plus, RefreshCw } from 'lucide-react';
import { use, useState, type ReactNode } from 'react';
import { counted, formatCount } from '../../../shared/format.ts';
import type { NextStep, Overview as Data } from '../../../shared/overview.ts';
import { areInUse } from '../../../shared/site-lists.ts';
import { sum } from '../../../shared/totals.ts';
import { JobsContext, useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { SearchField } from '../../components/fields.tsx';
import { Page, Panel } from '../../components/page.tsx';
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

const EXPOSED_WORDS = [
  ['password', 'Distinct passwords'],
  ['email', 'People'],
  ['card', 'Cards'],
] as const;

export function Overview(): ReactNode {
  const { navigate, notify } = useApp();
  const overview = useQuery('overview', {});
  const [search, setSearch] = useState('');
  const recheck = useCommand('recheckAll');
  const rechecking = use(JobsContext).some((job) => job.rechecks && job.state !== 'ended');
  const hasLists = areInUse(useQuery('siteLists', {}).data?.lists ?? []);
  const series = overview.data?.series ?? [];

  async function recheckAll(): Promise<void> {
    const started = await recheck.run({});
    if (!started.ok) notify({ problem: started.problem });
  }

  return (
    <Page
      title="Overview"
      actions={
        <>
          {series.length > 0 && (
            <SearchField label="Find a person or site" value={search} onChange={setSearch} />
          )}
          {series.some(({ kept, kind, demo }) => kept || (hasLists && kind === 'vault' && !demo)) && (
            <Button
              icon={RefreshCw}
              isPending={recheck.pending || rechecking}
              onPress={() => void recheckAll()}
            >
              Re-check all
            </Button>
          )}
          <Button variant="primary" icon={Plus} onPress={() => navigate({ screen: 'new', kind: 'vault' })}>
            New audit
          </Button>
        </>
      }
    >
      {search.trim() ? (
        <SearchResults text={search} onClear={() => setSearch('')} />
      ) : (
        <Answer query={overview}>
          {(data) =>
            data.series.length === 0 ? (
              <NoAudits />
            ) : (
              <>
                <SamplesBanner />
                <RecoveryKeyPrompt />
                <div className="overview-top">
                  <NextSteps data={data} onRecheck={() => void recheckAll()} />
                  <Exposed data={data} />
                </div>
                <Requests requests={data.requests} />
                <SeriesTable series={data.series} />
                <SharedPasswords data={data} />
              </>
            )
          }
        </Answer>
      )}
    </Page>
  );
}

export function NoAudits(): ReactNode {
  return (
    <div className="card">
      <Empty icon={LayoutDashboard} title="No audits yet" actions={<TrySamples />}>
        Drop a vault export, a card file or an address list anywhere on this window to begin.
      </Empty>
    </div>
  );
}

function NextSteps({ data, onRecheck }: { data: Data; onRecheck: () => void }): ReactNode {
  const { navigate } = useApp();
  function take({ action, auditId: id = '', person }: NextStep): void {
    const series = data.series.find(({ latest }) => latest === id);
    if (person) navigate({ screen: 'person', person });
    else if (action === 'recheck') onRecheck();
    else if (action === 'shared-passwords') document.getElementById('shared-passwords')?.focus();
    else if (action === 'new-file') navigate({ screen: 'new', kind: series?.kind ?? 'vault' });
    else if (action === 'changes' && series)
      navigate({ screen: 'audit', id: series.latest, since: series.seen });
    else navigate({ screen: 'audit', id });
  }
  return (
    <Panel title="What to do next">
      {data.next.length === 0 ? (
        <p className="muted">Nothing is pressing. The table shows how old each answer is.</p>
      ) : (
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
      )}
    </Panel>
  );
}

function Exposed({ data: { exposed, answered, series } }: { data: Data }): ReactNode {
  const onlyDemos = series.every(({ demo }) => demo);
  const notChecked = sum(series.filter(({ demo }) => demo === onlyDemos).map((row) => row.notChecked));
  return (
    <Panel title={onlyDemos ? 'Exposed, in the demos' : 'Exposed'}>
      <dl className="exposed-counts">
        {EXPOSED_WORDS.map(([kind, name]) => (
          <div key={kind}>
            <dt>{name}</dt>
            {answered.includes(kind) ? (
              <dd>{formatCount(exposed[kind])}</dd>
            ) : (
              <dd className="unanswered">None checked</dd>
            )}
          </div>
        ))}
      </dl>
      <small>
        Each is counted once, however many entries hold it.
        <br />
        {notChecked > 0 &&
          ` ${counted(notChecked, 'item was', 'items were')} not checked, and may be exposed.`}
      </small>
    </Panel>
  );
}
