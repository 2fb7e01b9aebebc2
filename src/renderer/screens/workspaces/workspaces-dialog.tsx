import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatCount } from '../../../shared/format.ts';
import { describeLastCheck, describeSummary, type WorkspaceInfo } from '../../../shared/workspaces.ts';
import { useApp } from '../../app/context.ts';
import { Badge } from '../../components/badge.tsx';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Answer } from '../../components/states.tsx';
import { WorkspaceMark } from '../../components/workspace-mark.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';
import { CreateWorkspace, DeleteWorkspace, RenameWorkspace } from './workspace-forms.tsx';
import './workspaces.css';

type Step = { form: 'create' } | { form: 'rename' | 'delete'; workspace: WorkspaceInfo };

export default function WorkspacesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const shownId = useApp().workspace.data?.id;
  const workspaces = useQuery('listWorkspaces', {});
  const summaries = useQuery('workspaceSummaries', {}, { live: false });
  const show = useCommand('showWorkspace');
  const [step, setStep] = useState<Step>();
  const back = (): void => setStep(undefined);

  if (step?.form === 'create') return <CreateWorkspace onClose={back} />;
  if (step?.form === 'rename') return <RenameWorkspace workspace={step.workspace} onClose={back} />;
  if (step?.form === 'delete') return <DeleteWorkspace workspace={step.workspace} onClose={back} />;
  return (
    <Dialog title="All workspaces" onClose={onClose} wide>
      <p className="muted">
        Each has its own audits, data key and report settings. The service account and the corpus are shared.
        Re-checks that fall due run in all of them.
      </p>
      <Answer query={workspaces}>
        {(all) => (
          <ul className="workspaces">
            {all.map((workspace) => {
              const { id, name, isDefault } = workspace;
              const summary = summaries.data?.[id] ?? null;
              return (
                <li key={id}>
                  <button
                    type="button"
                    className="workspace-choice"
                    aria-current={id === shownId}
                    onClick={() => (id === shownId ? onClose() : void show.run({ id }))}
                  >
                    <WorkspaceMark name={name} />
                    <span className="grow">
                      <strong>{name}</strong>
                      <small>{summaries.loading ? 'Counting…' : describeSummary(summary)}</small>
                      <small>
                        {summary
                          ? describeLastCheck(summary)
                          : !summaries.loading && 'It is not being re-checked. Open it to see why.'}
                      </small>
                    </span>
                    {summary && summary.new > 0 && (
                      <Badge tone="danger">{formatCount(summary.new)} new</Badge>
                    )}
                    {id === shownId && (
                      <Badge tone="info" bare>
                        Current
                      </Badge>
                    )}
                  </button>
                  {!isDefault && (
                    <IconButton
                      icon={Trash2}
                      label={`Delete ${name}`}
                      onPress={() => setStep({ form: 'delete', workspace })}
                    />
                  )}
                  <IconButton
                    icon={Pencil}
                    label={`Rename ${name}`}
                    onPress={() => setStep({ form: 'rename', workspace })}
                  />
                </li>
              );
            })}
          </ul>
        )}
      </Answer>
      <ProblemBanner problem={show.problem} />
      <div className="row">
        <Button icon={Plus} onPress={() => setStep({ form: 'create' })}>
          New workspace…
        </Button>
      </div>
    </Dialog>
  );
}
