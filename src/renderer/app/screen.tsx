import { lazy, type ReactNode } from 'react';
import { Overview } from '../screens/overview/overview.tsx';
import type { Route } from './routes.ts';

const History = lazy(() => import('../screens/history/history.tsx'));
const NewAudit = lazy(() => import('../screens/new-audit/new-audit.tsx'));
const JobScreen = lazy(() => import('../screens/job/job-screen.tsx'));
const Result = lazy(() => import('../screens/result/result.tsx'));
const Person = lazy(() => import('../screens/person/person.tsx'));
const Exposures = lazy(() => import('../screens/exposures/exposures.tsx'));
const Domains = lazy(() => import('../screens/domains/domains.tsx'));
const Report = lazy(() => import('../screens/report/report.tsx'));
const Verify = lazy(() => import('../screens/verify/verify.tsx'));
const Activity = lazy(() => import('../screens/activity/activity.tsx'));
const Settings = lazy(() => import('../screens/settings/settings.tsx'));
const Help = lazy(() => import('../screens/help/help.tsx'));

/** The overview is what the app usually opens on, so it alone is part of the first load. */
export function Screen({ route }: { route: Route }): ReactNode {
  switch (route.screen) {
    case 'overview':
      return <Overview />;
    case 'history':
      return <History />;
    case 'new':
      return <NewAudit initialKind={route.kind} start={route.start} />;
    case 'job':
      return <JobScreen jobId={route.jobId} resume={route.resume} />;
    case 'audit':
      return (
        <Result
          id={route.id}
          initialTab={route.tab}
          initialView={route.since ? { isNew: true, since: route.since } : (route.view ?? {})}
        />
      );
    case 'person':
      return <Person person={route.person} />;
    case 'exposures':
      return <Exposures />;
    case 'domains':
      return <Domains />;
    case 'report':
      return <Report initialId={route.id} />;
    case 'verify':
      return <Verify initialFile={route.file} />;
    case 'activity':
      return <Activity />;
    case 'settings':
      return <Settings />;
    case 'help':
      return <Help />;
  }
}
