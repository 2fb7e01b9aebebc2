import type { ReactNode } from 'react';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { useDemoChoice } from '../../components/demo-choice.tsx';
import { DialogButton } from '../../components/dialog.tsx';
import { Page } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { useQuery } from '../../data/use-query.ts';
import { ExposureBrowser } from './exposure-browser.tsx';
import { LookUpDialog } from './look-up-dialog.tsx';

export default function Exposures(): ReactNode {
  const { demo, control } = useDemoChoice();
  const query = useQuery('allExposures', { demo });
  return (
    <Page
      title="Exposures"
      badges={demo && <DemoBadge />}
      lead="Where your addresses and cards were found, by the newest audit of each series."
      actions={
        <>
          {control}
          <DialogButton dialog={(close) => <LookUpDialog demo={demo} onClose={close} />}>
            Look up by ID…
          </DialogButton>
        </>
      }
    >
      <Answer query={query}>{(exposures) => <ExposureBrowser exposures={exposures} demo={demo} />}</Answer>
    </Page>
  );
}
