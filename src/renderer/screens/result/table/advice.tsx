import type { ReactNode } from 'react';
import { formatDay } from '../../../../shared/format.ts';
import { COMMONNESS_WORDS } from '../../../../shared/passwords.ts';
import { isOpenStatus } from '../../../../shared/tasks.ts';
import type { TableRow } from '../../../../shared/table.ts';
import { Sentences } from '../../../components/page.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { PriorityBadge } from '../../../components/priority-badge.tsx';

/** The top of a row's pane: what to do, by when, and why. */
export function Advice({ row, children }: { row: TableRow; children?: ReactNode }): ReactNode {
  const { status, actions, firstSeen, due } = row;
  const commonness = row.items.flatMap(({ password }) => password?.commonness ?? []);
  const why = [
    ...row.why,
    ...commonness.map(
      (level) => `The password has been ${COMMONNESS_WORDS[level].toLowerCase()} in exposures.`,
    ),
  ];
  return (
    <>
      {actions.length > 0 && (
        <PaneSection
          title="What to do"
          aside={isOpenStatus(status) && <PriorityBadge priority={row.priority} />}
        >
          {status === 'unchanged' && (
            <p className="overdue tone-danger">
              {row.subject === 'card'
                ? 'The customer was contacted, but this file has the same card.'
                : 'It was marked done, but this export shows no change.'}
            </p>
          )}
          <Sentences lines={actions} ordered />
          {children}
          {firstSeen && (
            <small>
              First seen {formatDay(firstSeen)}.
              {due && ` ${row.overdue ? 'Overdue since' : 'Due'} ${formatDay(due)}.`}
            </small>
          )}
        </PaneSection>
      )}
      {why.length > 0 && (
        <PaneSection title={status === null ? 'Worth knowing' : 'Why'}>
          <Sentences lines={why} />
        </PaneSection>
      )}
    </>
  );
}
