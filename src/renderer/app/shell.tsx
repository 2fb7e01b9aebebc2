import { lazy, Suspense, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { keepsWorkspaceShut } from '../../shared/errors.ts';
import type { ChosenFile, Job, MenuCommand } from '../../shared/ipc.ts';
import { describeRechecks } from '../../shared/overview.ts';
import { focusSearch } from '../components/fields.tsx';
import { chooseFiles } from '../components/files.ts';
import { Loading } from '../components/states.tsx';
import { call } from '../data/bridge.ts';
import { useOutsideChanges } from '../data/use-outside-changes.ts';
import { refreshQueries, useQuery } from '../data/use-query.ts';
import { AppContext, type AppServices } from './context.ts';
import { DropTarget, currentTaker } from './drop-target.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { addJob, updateJob } from './jobs.ts';
import type { Route } from './routes.ts';
import { Screen } from './screen.tsx';
import { Sidebar } from './sidebar.tsx';
import { Toasts, notify } from './toasts.tsx';
import { useAppEvents } from './use-app-events.ts';
import './shell.css';

const Welcome = lazy(() => import('../screens/welcome/welcome.tsx'));
const Recovery = lazy(() => import('../screens/recovery/recovery.tsx'));

/** This text shows only after a moment, so only while a keychain prompts or a database is encrypted or upgraded. */
const OPENING = 'Opening the workspace…';

/** Holds what all screens share, and decides which is shown. */
export function Shell(): ReactNode {
  useOutsideChanges();
  const settings = useQuery('settings', {});
  const audits = useQuery('listAudits', {});
  const state = useQuery('appState', {}, { live: false });
  const workspace = useQuery('workspace', {});
  const [place, setPlace] = useState<{ route: Route; visit: number }>();

  const workspaceName = workspace.data?.name;
  useEffect(() => {
    if (workspaceName) document.title = `${workspaceName} – Exposure Audit`;
  }, [workspaceName]);

  const accountChangedAt = settings.data?.accountChangedAt;
  const reloadState = useEffectEvent(state.reload);
  useEffect(() => {
    if (accountChangedAt) reloadState();
  }, [accountChangedAt]);

  const shut = [settings.problem, audits.problem].find(keepsWorkspaceShut);
  // The command line can also open it, by restoring its key.
  const isStateStale = !shut && settings.data !== undefined && keepsWorkspaceShut(state.problem);
  useEffect(() => {
    if (isStateStale) reloadState();
  }, [isStateStale]);

  const ready = !settings.loading && !audits.loading;
  // Someone who has audited on the command line, or restored a backup, is no newcomer.
  const isNewcomer = settings.data?.welcomed === false && audits.data?.every(({ sample }) => sample);
  if (!place && ready && !shut && !isNewcomer) {
    setPlace({
      route: audits.data?.length === 0 ? { screen: 'new' } : { screen: 'overview' },
      visit: 0,
    });
  }
  const route = place?.route;

  function navigate(to: Route): void {
    setPlace((from) => ({ route: to, visit: (from?.visit ?? 0) + 1 }));
    if (settings.data?.welcomed === false) void call('saveSettings', { welcomed: true }).then(refreshQueries);
  }

  function takeFiles(files: ChosenFile[]): void {
    if (files.length > 0) (currentTaker() ?? sortFiles)(files);
  }

  function sortFiles(files: ChosenFile[]): void {
    navigate({ screen: 'new', start: files });
  }

  function obey(command: MenuCommand): void {
    if (command === 'open-file') void chooseFiles('audit').then(takeFiles);
    else if (command === 'find') focusSearch();
    else if (command === 'report')
      navigate({ screen: 'report', id: route?.screen === 'audit' ? route.id : undefined });
    else navigate({ screen: command });
  }

  function jobEnded({ jobId, name, audit, problem, rechecks, retention }: Job): void {
    void refreshQueries();
    if (retention) notify({ text: retention, stays: true });
    if (rechecks && !problem) {
      const action =
        route?.screen === 'overview'
          ? undefined
          : { label: 'Open the overview', run: () => navigate({ screen: 'overview' }) };
      return notify({ text: describeRechecks(rechecks), action });
    }
    const watched =
      route?.screen === 'job' ? route.jobId === jobId : route?.screen === 'audit' && route.id === audit?.id;
    if (watched || problem?.code === 'cancelled') return;
    if (problem) notify({ problem });
    else if (audit) {
      notify({
        text: `“${name}” ${audit.status === 'complete' ? 'has finished' : 'stopped, and is incomplete'}.`,
        action: { label: 'Open', run: () => navigate({ screen: 'audit', id: audit.id }) },
      });
    }
  }

  useAppEvents({
    menu: obey,
    files: sortFiles,
    showAudit: (id) => navigate({ screen: 'audit', id }),
    job(job) {
      updateJob(job);
      if (job.state === 'ended') jobEnded(job);
    },
  });

  const services: AppServices = {
    route,
    navigate,
    sortFiles,
    settings,
    state,
    workspace,
    audits,
    follow(job, resume) {
      addJob(job);
      navigate({ screen: 'job', jobId: job.jobId, resume });
    },
  };

  return (
    <AppContext value={services}>
      {shut ? (
        <Suspense>
          <Recovery problem={shut} />
        </Suspense>
      ) : place ? (
        <div className="shell">
          <Sidebar route={place.route} />
          <main key={place.visit} className="main">
            <ErrorBoundary>
              <Suspense fallback={<Loading />}>
                <Screen route={place.route} />
              </Suspense>
            </ErrorBoundary>
          </main>
        </div>
      ) : (
        <Suspense>{isNewcomer ? <Welcome /> : <Loading text={OPENING} />}</Suspense>
      )}
      <DropTarget onFiles={takeFiles} />
      <Toasts />
    </AppContext>
  );
}
