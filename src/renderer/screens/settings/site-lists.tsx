import { Download, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CallInput } from '../../../shared/ipc.ts';
import {
  areInUse,
  describeCopy,
  hasCopy,
  SITE_LIST_WORDS,
  SITE_LISTS_SEND,
} from '../../../shared/site-lists.ts';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries, useQuery } from '../../data/use-query.ts';

type From = CallInput<'updateSiteLists'>['from'];

export function SiteLists(): ReactNode {
  const known = useQuery('siteLists', {});
  const update = useCommand('updateSiteLists');
  const remove = useCommand('removeSiteLists');
  const [from, setFrom] = useState<From>();
  const { refreshes = false, lists = [] } = known.data ?? {};
  const shown = lists.map((list) => ({
    ...list,
    problem: update.data?.lists.find(({ id }) => id === list.id)?.problem,
  }));
  const hasAny = areInUse(lists);

  const updating = (chosen: From): Omit<Parameters<typeof Button>[0], 'children'> => ({
    isPending: update.pending && from === chosen,
    onPress() {
      if (update.pending) return;
      setFrom(chosen);
      void update.run({ from: chosen }).then(refreshQueries);
    },
  });

  function removeAll(): void {
    update.reset();
    void remove.run({}).then(refreshQueries);
  }

  return (
    <>
      <p className="muted">
        {hasAny && !refreshes
          ? 'These were read from a folder, and audits do not fetch them.'
          : SITE_LISTS_SEND}
      </p>
      {areInUse(shown) && (
        <ul className="divided">
          {shown.map((list) => (
            <li key={list.id} className="site-list">
              <span>
                <strong>{SITE_LIST_WORDS[list.id].name}</strong> · {describeCopy(list)}
              </span>
              {list.problem && (
                <span className="overdue tone-danger">
                  Not updated. {list.problem} {hasCopy(list) && 'The last good copy is kept.'}
                </span>
              )}
              <small>{SITE_LIST_WORDS[list.id].credit}</small>
            </li>
          ))}
        </ul>
      )}
      <ProblemBanner problem={update.problem ?? remove.problem ?? known.problem} />
      <div className="row">
        <Button icon={refreshes ? RefreshCw : Download} {...updating('network')}>
          {refreshes ? 'Fetch them now' : 'Fetch the lists'}
        </Button>
        <Button {...updating('folder')}>Read from a folder…</Button>
        {hasAny && (
          <Button variant="quiet" onPress={removeAll}>
            Remove the lists
          </Button>
        )}
      </div>
    </>
  );
}
