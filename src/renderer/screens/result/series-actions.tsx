import { ArrowRight, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { takes } from '../../../shared/kinds.ts';
import type { TaskProgress } from '../../../shared/tasks.ts';
import { useApp } from '../../app/context.ts';
import { notify } from '../../app/toasts.tsx';
import { Button } from '../../components/button.tsx';
import { CheckAgainButton } from '../../components/check-again.tsx';
import { useSave } from '../../components/files.ts';
import { MenuButton } from '../../components/menu-button.tsx';
import { RequestLimitDialog } from '../../components/request-limit.tsx';
import { call } from '../../data/bridge.ts';
import { useCommand } from '../../data/use-command.ts';
import { ForgetDialog, RenameDialog } from './series-dialogs.tsx';
import { useHistory } from './use-history.ts';

type Command = 'report' | 'export-new' | 'export' | 'recheck' | 'rename' | 'forget';

interface Props {
  audit: AuditSummary;
  progress: TaskProgress | undefined;
  /** Opens the first task. */
  onStart: () => void;
}

/** The main button is the next useful step: to work through what is open, and then to prove it. */
export function SeriesActions({ audit, progress, onStart }: Props): ReactNode {
  const { navigate, follow } = useApp();
  const recheck = useCommand('recheckAudit');
  const { save, pending } = useSave();
  const [asking, setAsking] = useState<Command>();
  const { all, isCurrent } = useHistory(audit);
  const { id } = audit;
  const close = (): void => setAsking(undefined);

  async function startRecheck(maxRequests?: number): Promise<void> {
    close();
    const started = await recheck.run({ id, maxRequests });
    if (started.ok) follow(started.value);
    else notify({ problem: started.problem });
  }

  function obey(command: Command): void {
    if (command === 'report') navigate({ screen: 'report', id });
    else if (command === 'export' || command === 'export-new')
      void save(call('saveActionList', { id, onlyNew: command === 'export-new' }));
    else if (command === 'recheck' && !audit.maxRequests) void startRecheck();
    else setAsking(command);
  }

  // A merchant's cards are put right by contacting customers, from a list.
  const worksFromList = takes(audit.kind, 'action-list');
  // What an earlier audit has open may have been put right since.
  const hasWork = isCurrent && Boolean(progress?.open);
  const commands: [Command, string, boolean][] = [
    ['report', 'Make a report…', true],
    ['export', 'Export the action list…', worksFromList && !hasWork],
    ['export-new', 'Export new matches…', worksFromList && all.at(-1)?.id !== id],
    ['recheck', 'Re-check without the file', audit.kept],
    ['rename', 'Rename…', true],
    ['forget', 'Turn off re-checks…', audit.kept],
  ];
  // An unfinished audit has its own main button, beside the reason.
  const variant = audit.status === 'complete' ? 'primary' : undefined;
  return (
    <>
      <MenuButton<Command>
        label="More"
        commands={commands.filter(([, , applies]) => applies).map(([command, words]) => [command, words])}
        onCommand={obey}
      />
      {isCurrent && <CheckAgainButton seriesId={id} variant={progress && !hasWork ? variant : undefined} />}
      {hasWork &&
        (worksFromList ? (
          <Button variant={variant} icon={Download} isPending={pending} onPress={() => obey('export')}>
            Export the action list…
          </Button>
        ) : (
          <Button variant={variant} icon={ArrowRight} onPress={onStart}>
            {progress?.done ? 'Next task' : 'Start fixing'}
          </Button>
        ))}
      {asking === 'recheck' && (
        <RequestLimitDialog
          title="Re-check"
          last={audit.maxRequests}
          onChosen={(limit) => void startRecheck(limit)}
          onClose={close}
        />
      )}
      {asking === 'rename' && <RenameDialog audit={audit} onClose={close} />}
      {asking === 'forget' && <ForgetDialog audit={audit} onClose={close} />}
    </>
  );
}
