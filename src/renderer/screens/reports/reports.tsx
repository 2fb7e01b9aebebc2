import { lazy, type ReactNode } from 'react';
import type { Route } from '../../app/routes.ts';
import { Place } from '../../components/place.tsx';
import { SavePeriodPack } from '../../components/save-period-pack.tsx';

const Report = lazy(() => import('../report/report.tsx'));
const Verify = lazy(() => import('../verify/verify.tsx'));
const Activity = lazy(() => import('../activity/activity.tsx'));

export default function Reports({ route }: { route: Route }): ReactNode {
  const id = route.screen === 'report' ? route.id : undefined;
  const file = route.screen === 'verify' ? route.file : undefined;
  return (
    <Place
      title="Reports"
      actions={<SavePeriodPack />}
      initialTab={route.screen}
      tabs={[
        { id: 'report', name: 'Make a report', content: <Report initialId={id} /> },
        { id: 'verify', name: 'Verify a pack', content: <Verify initialFile={file} /> },
        { id: 'activity', name: 'Activity log', content: <Activity /> },
      ]}
    />
  );
}
