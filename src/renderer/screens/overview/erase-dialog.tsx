import type { ReactNode } from 'react';
import { BEYOND_ERASURE, describeErasure } from '../../../shared/erasure.ts';
import { formatCount, listed } from '../../../shared/format.ts';
import { notify } from '../../app/toasts.tsx';
import { Banner } from '../../components/banner.tsx';
import { CommandDialog } from '../../components/dialog.tsx';
import { Facts } from '../../components/page.tsx';
import { Answer } from '../../components/states.tsx';
import { call } from '../../data/bridge.ts';
import { useQuery } from '../../data/use-query.ts';

/** Shows what names one person, given by address or by the merchant's ID, and then erases it. */
export function EraseDialog({
  person,
  onErased,
  onClose,
}: {
  person: string;
  onErased?: () => void;
  onClose: () => void;
}): ReactNode {
  const found = useQuery('erase', { text: person, dryRun: true }, { live: false });

  return (
    <CommandDialog
      title="Erase this person?"
      action="Erase"
      danger
      disabled={!found.data || !describeErasure(found.data)}
      run={() => call('erase', { text: person })}
      onDone={(erased) => {
        notify({ text: `Erased from ${describeErasure(erased) || 'nothing'}. ${BEYOND_ERASURE}` });
        onErased?.();
      }}
      onClose={onClose}
    >
      <p className="erased-person">{person}</p>
      <Answer query={found}>
        {(erasure) =>
          describeErasure(erasure) ? (
            <>
              <Facts
                facts={{
                  'Named in': describeErasure(erasure),
                  Audits: erasure.audits > 0 && formatCount(erasure.audits),
                  Series: listed(erasure.series),
                }}
              />
              <p>
                Their names, IDs and other details go from every audit and task of this workspace, for good.
                Counts and verdicts stay, and the activity log records an erasure without saying whose.
              </p>
              <Banner tone="warning">{BEYOND_ERASURE}</Banner>
            </>
          ) : (
            <p>Nothing in this workspace has exactly that address or ID, so there is nothing to erase.</p>
          )
        }
      </Answer>
    </CommandDialog>
  );
}
