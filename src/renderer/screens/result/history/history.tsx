import { useEffect, useState, type ReactNode } from 'react';
import { countedEntries, type AuditSummary } from '../../../../shared/audits.ts';
import { counted, formatUtc } from '../../../../shared/format.ts';
import { useApp } from '../../../app/context.ts';
import { AuditBadges, auditOption, earlierAudits } from '../../../components/audit-labels.tsx';
import { Button, LinkButton } from '../../../components/button.tsx';
import { Outcomes } from '../../../components/charts/outcome.tsx';
import { OptionalSelect } from '../../../components/fields.tsx';
import { PlainTable } from '../../../components/table/plain-table.tsx';
import { MoveDialog } from '../series-dialogs.tsx';
import { currentOf, useHistory } from '../use-history.ts';
import { Comparison } from './comparison.tsx';
import { DeleteAudit } from './delete-audit.tsx';

/** The series' audits, or the one that is shown compared with an earlier one. */
export function History({ audit }: { audit: AuditSummary }): ReactNode {
  const { audits, navigate, settings } = useApp();
  const { all } = useHistory(audit);
  const [comparedId, setComparedId] = useState<string>();
  const [moving, setMoving] = useState<AuditSummary>();
  const earlier = earlierAudits(audits.data ?? [], audit);
  const old = earlier.find(({ id }) => id === comparedId);
  const days = settings.data?.retentionDays;

  // An audit that is moved or deleted takes its buttons, and so the focus, with it.
  useEffect(() => {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>('.tabs [aria-selected="true"]')?.focus();
  }, [all.length]);

  function leave(deleted: AuditSummary): void {
    if (deleted.id !== audit.id) return;
    const other = currentOf(all.filter(({ id }) => id !== audit.id));
    navigate(other ? { screen: 'audit', id: other.id, tab: 'history' } : { screen: 'overview' });
  }

  return (
    <>
      {earlier.length > 0 && (
        <div className="row toolbar">
          <OptionalSelect
            compact
            label="Compare with"
            none={old ? 'Stop comparing' : 'Compare with…'}
            value={old?.id}
            options={earlier.map(auditOption)}
            onChange={setComparedId}
          />
        </div>
      )}
      {old ? (
        <Comparison key={old.id} old={old} audit={audit} />
      ) : (
        <PlainTable
          label="Audits"
          rows={all}
          rowKey={({ id }) => id}
          columns={[
            {
              name: 'Audit',
              width: 320,
              cell: (one) => (
                <>
                  <div className="row">
                    {one.id === audit.id ? (
                      <strong>{formatUtc(one.startedAt)}</strong>
                    ) : (
                      <LinkButton onPress={() => navigate({ screen: 'audit', id: one.id })}>
                        {formatUtc(one.startedAt)}
                      </LinkButton>
                    )}
                    <AuditBadges audit={one} />
                  </div>
                  <small>
                    {one.name} · {countedEntries(one.totals.entries, one.kind)}
                  </small>
                </>
              ),
            },
            {
              name: 'Result',
              cell: (one) =>
                one.running ? <span className="muted">No result yet</span> : <Outcomes audit={one} />,
            },
            {
              name: 'Actions',
              width: 140,
              className: 'right',
              cell: (one) =>
                !one.running && (
                  <div className="row end">
                    <Button
                      small
                      variant="quiet"
                      aria-label={`Move ${one.name}`}
                      onPress={() => setMoving(one)}
                    >
                      Move…
                    </Button>
                    <DeleteAudit audit={one} onDeleted={() => leave(one)} />
                  </div>
                ),
            },
          ]}
        />
      )}
      {!old && Boolean(days) && <small>Each audit is kept for {counted(days ?? 0, 'day')}.</small>}
      {moving && <MoveDialog audit={moving} onClose={() => setMoving(undefined)} />}
    </>
  );
}
