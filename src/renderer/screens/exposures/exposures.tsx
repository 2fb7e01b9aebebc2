import { useState, type ReactNode } from 'react';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Button } from '../../components/button.tsx';
import { useDemoChoice } from '../../components/demo-choice.tsx';
import { Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { useQuery } from '../../data/use-query.ts';
import { ExposureBrowser } from './exposure-browser.tsx';
import { LookUpDialog } from './look-up-dialog.tsx';

export default function Exposures(): ReactNode {
  const { demo, control } = useDemoChoice();
  const [lookingUp, setLookingUp] = useState(false);
  const query = useQuery('allExposures', { demo });
  return (
    <Page
      title="Exposures"
      badges={demo && <DemoBadge />}
      lead="Where your addresses and cards were found, by the newest audit of each series."
      actions={
        <>
          {control}
          <Button onPress={() => setLookingUp(true)}>Look up by ID…</Button>
        </>
      }
    >
      <Answer query={query}>{(exposures) => <ExposureBrowser exposures={exposures} demo={demo} />}</Answer>
      {lookingUp && <LookUpDialog demo={demo} onClose={() => setLookingUp(false)} />}
    </Page>
  );
}
