import type { ReactNode } from 'react';
import { describeTally } from '../../../../shared/tasks.ts';
import { LinkButton } from '../../../components/button.tsx';
import { Panel } from '../../../components/page.tsx';
import { useQuery } from '../../../data/use-query.ts';

interface Props {
  auditId: string;
  /** The empty name stands for no owner. */
  onShow: (owner: string) => void;
}

/** Draws nothing until an entry has an owner. */
export function OwnerProgress({ auditId, onShow }: Props): ReactNode {
  const owners = useQuery('progress', { id: auditId }).data?.owners;
  if (!owners?.length) return null;
  return (
    <Panel title="Progress by owner">
      <ul className="owner-progress">
        {owners.map((tally) => {
          const settled = tally.done + tally.decided + tally.fixed;
          const total = settled + tally.open;
          const name = tally.owner ?? 'No owner';
          return (
            <li key={tally.owner}>
              <LinkButton onPress={() => onShow(tally.owner ?? '')}>{name}</LinkButton>
              {total > 0 && <progress aria-label={name} value={settled} max={total} />}
              <small>{describeTally(tally)}</small>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
