import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { ProblemBanner } from '../../../components/banner.tsx';
import { Button } from '../../../components/button.tsx';
import { Panel } from '../../../components/page.tsx';
import { PlainTable } from '../../../components/table/plain-table.tsx';
import { useCommand } from '../../../data/use-command.ts';
import { refreshQueries, useQuery } from '../../../data/use-query.ts';
import { MarkBadges } from './folders.tsx';
import { EditMarks } from './marks-dialog.tsx';

/** The marks that an upgrade copied into several series. Saving one counts as reviewing it. */
export function MarksReview({ audit: { id } }: { audit: AuditSummary }): ReactNode {
  const toReview = useQuery('marksToReview', { id });
  const confirm = useCommand('confirmMarks');
  return (
    <Panel
      title="Marks to review"
      aside={
        <Button
          small
          isPending={confirm.pending}
          onPress={() => void confirm.run({ id }).then(refreshQueries)}
        >
          They are right for this vault
        </Button>
      }
    >
      <ProblemBanner problem={toReview.problem ?? confirm.problem} />
      <PlainTable
        label="Marks to review"
        rows={toReview.data ?? []}
        rowKey={({ auditId, target }) => JSON.stringify([auditId, target])}
        columns={[
          { name: 'Folder or entry', cell: ({ name }) => name },
          { name: 'Owner and scope', cell: ({ marks }) => <MarkBadges marks={marks} /> },
          { name: 'Actions', width: 140, className: 'right', cell: (row) => <EditMarks {...row} /> },
        ]}
      />
    </Panel>
  );
}
