import { lazy, type ReactNode } from 'react';
import { Overview } from '../screens/overview/overview.tsx';
import type { Route } from './routes.ts';

const NewAudit = lazy(() => import('../screens/new-audit/new-audit.tsx'));
const JobScreen = lazy(() => import('../screens/job/job-screen.tsx'));
const Result = lazy(() => import('../screens/result/result.tsx'));
const Person = lazy(() => import('../screens/person/person.tsx'));
const Reports = lazy(() => import('../screens/reports/reports.tsx'));
const Settings = lazy(() => import('../screens/settings/settings.tsx'));
const Help = lazy(() => import('../screens/help/help.tsx'));

/** The overview is what the app usually opens on, so it alone is part of the first load. */
export function Screen({ route }: { route: Route }): ReactNode {
  switch (route.screen) {
    case 'overview':
    case 'exposures':
    case 'domains':
      return <Overview initialTab={route.screen} />;
    case 'new':
      return <NewAudit start={route.start} series={route.series} />;
    case 'job':
      return <JobScreen jobId={route.jobId} resume={route.resume} />;
    case 'audit':
      return (
        <Result
          id={route.id}
          justEnded={route.justEnded}
          tab={route.tab}
          view={route.since ? { change: 'new', since: route.since } : route.view}
        />
      );
    case 'person':
      return <Person person={route.person} />;
    case 'report':
    case 'verify':
    case 'activity':
      return <Reports route={route} />;
    case 'settings':
      return <Settings />;
    case 'help':
      return <Help />;
  }
}
