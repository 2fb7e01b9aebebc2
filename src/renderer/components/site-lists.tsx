import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  areInUse,
  creditOf,
  SITE_LISTS_SEND,
  siteListNotices,
  type SiteListId,
} from '../../shared/site-lists.ts';
import { notify } from '../app/toasts.tsx';
import { useCommand } from '../data/use-command.ts';
import { refreshQueries, useQuery } from '../data/use-query.ts';
import { Banner } from './banner.tsx';
import { Button } from './button.tsx';

/** Fetches the lists for an offer. That is gone once it is taken, so a failure is told in a toast. */
export function useFetchSiteLists(): { fetchLists: () => Promise<void>; pending: boolean } {
  const update = useCommand('updateSiteLists');

  async function fetchLists(): Promise<void> {
    const outcome = await update.run({ from: 'network' });
    if (!outcome.ok) return notify({ problem: outcome.problem });
    const [notice] = siteListNotices(outcome.value?.lists);
    const message = 'The lists about sites were not all fetched.';
    if (notice) notify({ problem: { code: notice.code, message, remedy: notice.text } });
  }
  return { fetchLists, pending: update.pending };
}

/** Shown until the user has the lists. */
export function SiteListsOffer(): ReactNode {
  const lists = useQuery('siteLists', {}).data?.lists;
  const { fetchLists, pending } = useFetchSiteLists();
  if (!lists || areInUse(lists)) return null;
  return (
    <Banner
      tone="info"
      icon={Globe}
      title="Check for breached sites too, for free."
      actions={
        <Button small isPending={pending} onPress={() => void fetchLists().then(refreshQueries)}>
          Fetch the lists
        </Button>
      }
    >
      {SITE_LISTS_SEND}
    </Banner>
  );
}

export function ListCredit({ id }: { id: SiteListId }): ReactNode {
  const list = useQuery('siteLists', {}).data?.lists.find((one) => one.id === id);
  return list && <small>From {creditOf(list)}</small>;
}
