import type { ReactNode } from 'react';
import { formatDay, formatUtc } from '../../../../shared/format.ts';
import { describeEvent, type Subject } from '../../../../shared/tasks.ts';
import { useApp } from '../../../app/context.ts';
import { Answer } from '../../../components/states.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { useQuery } from '../../../data/use-query.ts';

/** All that has happened to a task, oldest first, each with the person or the audit that did it. */
export function TaskHistory({
  auditId,
  taskId,
  subject,
}: {
  auditId: string;
  taskId: string;
  subject: Subject;
}): ReactNode {
  const audits = useApp().audits.data;
  const history = useQuery('taskHistory', { id: auditId, taskId });
  return (
    <PaneSection title="History">
      <Answer query={history}>
        {(events) => (
          <ol className="task-history" aria-label="History">
            {events.map(({ at, by, auditId: inAudit, ...event }, index) => (
              <li key={index}>
                <span>{describeEvent(event, subject)}</span>
                <time dateTime={at} title={formatUtc(at)}>
                  {formatDay(at)}
                </time>
                <small className="truncate">
                  {by ? `By ${by}` : audits?.find(({ id }) => id === inAudit)?.name}
                </small>
              </li>
            ))}
          </ol>
        )}
      </Answer>
    </PaneSection>
  );
}
