import { KeyRound, LockKeyhole, TriangleAlert } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import type { Problem } from '../../../shared/errors.ts';
import { useApp } from '../../app/context.ts';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { DialogButton } from '../../components/dialog.tsx';
import { RestoreBackup } from '../../components/restore-backup.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries } from '../../data/use-query.ts';
import { PresentKeyDialog, RestoreKeyDialog, SetAsideDialog } from './ways-on.tsx';
import './recovery.css';

const WorkspacesDialog = lazy(() => import('../workspaces/workspaces-dialog.tsx'));

/** Stands in for every other screen while the workspace does not open. */
export default function Recovery({ problem }: { problem: Problem }): ReactNode {
  const { workspace, state } = useApp();
  const retry = useCommand('retryKey');
  const isLocked = problem.code === 'keychain-locked';
  const isDamaged = problem.code === 'database-damaged';
  const isPlain = problem.code === 'own-key-needed';
  const Icon = isLocked ? LockKeyhole : isDamaged ? TriangleAlert : KeyRound;
  const name = `“${workspace.data?.name ?? ''}”`;

  return (
    <main className="recovery">
      <div className="recovery-head">
        <span className={`state-icon tone-${isDamaged ? 'danger' : 'warning'}`}>
          <Icon size={20} />
        </span>
        <h1>
          {isLocked ? 'Unlock your keychain' : isDamaged ? `${name} does not open` : `${name} needs its key`}
        </h1>
        <p className="muted">
          {problem.message}{' '}
          {isLocked
            ? `The workspace ${name} is encrypted under a key that is kept there.`
            : 'Nothing has been changed.'}
        </p>
      </div>
      {!isLocked && (
        <div className="card">
          {!isDamaged && (
            <Way title="Give the recovery key" about="Everything opens again, as it was.">
              <DialogButton variant="primary" dialog={(close) => <RestoreKeyDialog onClose={close} />}>
                Enter the key…
              </DialogButton>
            </Way>
          )}
          {isPlain ? (
            <Way
              title="Use this computer’s present key"
              about="For when that key is lost. The history stays."
            >
              <DialogButton dialog={(close) => <PresentKeyDialog onClose={close} />}>
                Use this key…
              </DialogButton>
            </Way>
          ) : (
            <>
              <RestoreBackup>
                {(start) => (
                  <Way
                    title="Restore a backup"
                    about="It brings its own key. What is here is set aside, not deleted."
                  >
                    <Button onPress={start}>Choose a backup…</Button>
                  </Way>
                )}
              </RestoreBackup>
              <Way
                title="Start afresh"
                about="An empty history begins. What is here is set aside, not deleted."
              >
                <DialogButton dialog={(close) => <SetAsideDialog onClose={close} />}>
                  Set it aside…
                </DialogButton>
              </Way>
            </>
          )}
        </div>
      )}
      <ProblemBanner
        problem={retry.problem && (retry.problem.code === problem.code ? STILL_SHUT : retry.problem)}
      />
      <div className="row">
        <Button
          variant={isLocked ? 'primary' : 'quiet'}
          isPending={retry.pending}
          onPress={() => void retry.run({}).then(state.reload).then(refreshQueries)}
        >
          Try again
        </Button>
        <DialogButton
          variant="quiet"
          dialog={(close) => (
            <Suspense>
              <WorkspacesDialog onClose={close} />
            </Suspense>
          )}
        >
          Open another workspace…
        </DialogButton>
      </div>
    </main>
  );
}

/** The problem's own remedy names commands, and this screen has buttons for them. */
const STILL_SHUT: Problem = { code: 'still-shut', message: 'The workspace still does not open.', remedy: '' };

function Way({ title, about, children }: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <section className="recovery-way">
      <div>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </div>
      {children}
    </section>
  );
}
