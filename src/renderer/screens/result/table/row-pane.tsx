import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import type { AuditExposure } from '../../../../shared/exposures.ts';
import { formatCount, joined } from '../../../../shared/format.ts';
import { describeLine } from '../../../../shared/items.ts';
import { isOwnRow, type TableRow } from '../../../../shared/table.ts';
import { isOutstanding } from '../../../../shared/tasks.ts';
import { useApp } from '../../../app/context.ts';
import { LinkButton } from '../../../components/button.tsx';
import { Facts } from '../../../components/page.tsx';
import { DetailPane, PaneSection } from '../../../components/table/detail-pane.tsx';
import { ExposureList } from '../../exposures/exposure-list.tsx';
import { DecisionBlock } from '../items/decision-block.tsx';
import { ItemFacts } from '../items/item-facts.tsx';
import { ChangePassword } from '../vault/change-password.tsx';
import { EntrySections } from '../vault/entry-sections.tsx';
import { Suggestions } from '../vault/suggestions.tsx';
import { Advice } from './advice.tsx';
import { TaskHistory } from './task-history.tsx';
import { loginWords } from './words.ts';

interface Props {
  /** The audit whose table is shown. The row may come from another of its series, or from none. */
  audit: AuditSummary;
  row: TableRow;
  exposures: AuditExposure[];
  focusRequest: object | null;
  onClose: () => void;
}

function subtitleOf(
  { subject, status, entry, items: [item] }: TableRow,
  holder: AuditSummary | undefined,
): string {
  if (entry) return loginWords(entry);
  if (subject === 'file') return 'This concerns the file, and no one row';
  if (!item)
    return !isOutstanding(status)
      ? 'This file does not hold it'
      : 'The audit that held its row has been removed';
  const place = `Row ${formatCount(item.row)} of ${holder?.files[item.file]?.name ?? 'the input'}`;
  return joined(' · ', [place, describeLine(item)]);
}

export function RowPane({ audit, row, exposures, ...pane }: Props): ReactNode {
  const { audits, navigate } = useApp();
  const { entry, taskId } = row;
  const isOwn = isOwnRow(row);
  const holder = isOwn ? audit : audits.data?.find(({ id }) => id === row.auditId);
  const carried = row.items[0]?.carried ?? {};
  const content = (
    <>
      {holder && !isOwn && (
        <PaneSection>
          <p className="muted">
            This file does not hold it, so it stands as it was in{' '}
            <LinkButton onPress={() => navigate({ screen: 'audit', id: holder.id })}>
              {holder.name}
            </LinkButton>
            .
          </p>
        </PaneSection>
      )}
      {Object.values(carried).some(Boolean) && (
        <PaneSection>
          <Facts facts={carried} />
        </PaneSection>
      )}
      <Advice row={row}>
        {holder && entry && row.items.some(({ password }) => password) && (
          <ChangePassword auditId={holder.id} entry={entry} />
        )}
      </Advice>
      {holder && entry && <Suggestions auditId={holder.id} row={entry.row} />}
      {taskId && !isOwn && (
        <PaneSection title="Decision">
          <DecisionBlock
            auditId={audit.id}
            on={{ items: [], tasks: [taskId] }}
            name={row.title}
            subject={row.subject}
            decision={row.decision}
          />
        </PaneSection>
      )}
      {taskId && <TaskHistory auditId={audit.id} taskId={taskId} subject={row.subject} />}
      {holder && entry ? (
        <EntrySections audit={holder} row={row} entryRow={entry.row} />
      ) : (
        <>
          {row.items.map((item) => (
            <PaneSection key={item.number}>
              <ItemFacts audit={holder ?? audit} row={row} item={item} />
            </PaneSection>
          ))}
          <ExposureList exposures={exposures} />
        </>
      )}
    </>
  );
  return <DetailPane {...pane} title={row.title} subtitle={subtitleOf(row, holder)} content={content} />;
}
