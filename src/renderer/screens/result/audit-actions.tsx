import { Download, FileText, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { DeleteAudit } from '../../components/delete-audit.tsx';
import { RequestLimitDialog } from '../../components/request-limit.tsx';
import { useAnnounceSaved } from '../../components/use-files.ts';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { Forget } from './forget.tsx';

export function AuditActions({ audit }: { audit: AuditSummary }): ReactNode {
  const { navigate, follow, notify } = useApp();
  const recheck = useCommand('recheckAudit');
  const save = useCommand('saveActionList');
  const announce = useAnnounceSaved();
  const [askingLimit, setAskingLimit] = useState(false);
  const { id } = audit;
  const cards = audit.kind === 'cards';
  const previous = useQuery('previousAudit', cards ? { id } : null).data;

  async function checkAgain(maxRequests?: number): Promise<void> {
    setAskingLimit(false);
    const started = await recheck.run({ id, maxRequests });
    if (started.ok) follow(started.value);
    else notify({ problem: started.problem });
  }

  return (
    <>
      <DeleteAudit audit={audit} />
      {audit.kept && (
        <>
          <Forget id={id} />
          <Button
            icon={RefreshCw}
            isPending={recheck.pending}
            onPress={() => (audit.maxRequests ? setAskingLimit(true) : void checkAgain())}
          >
            Re-check
          </Button>
          {askingLimit && (
            <RequestLimitDialog
              title="Re-check"
              last={audit.maxRequests}
              onChosen={(limit) => void checkAgain(limit)}
              onClose={() => setAskingLimit(false)}
            />
          )}
        </>
      )}
      <Button
        variant={cards ? undefined : 'primary'}
        icon={FileText}
        onPress={() => navigate({ screen: 'report', id })}
      >
        Make a report
      </Button>
      {previous && (
        <Button
          icon={Download}
          isDisabled={save.pending}
          onPress={() => void save.run({ id, onlyNew: true }).then(announce)}
        >
          Export new matches…
        </Button>
      )}
      {cards && (
        <Button
          variant="primary"
          icon={Download}
          isPending={save.pending}
          onPress={() => void save.run({ id }).then(announce)}
        >
          Export the action list…
        </Button>
      )}
    </>
  );
}
