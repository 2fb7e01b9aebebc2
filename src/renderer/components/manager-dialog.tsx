import { useState, type ReactNode } from 'react';
import { asksForPassword, type Problem } from '../../shared/errors.ts';
import { MANAGER_WORDS, type Manager } from '../../shared/origin.ts';
import { Banner } from './banner.tsx';
import { Button } from './button.tsx';
import { Dialog, FormDialog } from './dialog.tsx';
import { PasswordField } from './fields.tsx';

export interface ManagerRetry {
  password?: string;
  cached?: boolean;
}

interface Props {
  manager: Manager;
  /** Without one, it asks for the master password. */
  problem?: Problem;
  pending: boolean;
  onRetry: (given: ManagerRetry) => void;
  onClose: () => void;
}

/** Whether `ManagerDialog` has a way on from this. */
export function asksTheUser(problem: Problem | undefined): boolean {
  return problem?.code === 'sync-failed' || asksForPassword(problem);
}

/** Asks what a password manager's program needs: the master password, or what to do after a failed sync. */
export function ManagerDialog({ manager, problem, pending, onRetry, onClose }: Props): ReactNode {
  const [password, setPassword] = useState('');
  const { name, program } = MANAGER_WORDS[manager];

  if (problem?.code === 'sync-failed') {
    return (
      <Dialog title={`${name} could not sync`} onClose={onClose}>
        <Banner tone="warning" role="alert">
          {problem.message}
        </Banner>
        <p className="muted">
          The cached vault lacks any change made since the last sync. The result says how old it is.
        </p>
        <div className="row end">
          <Button isDisabled={pending} onPress={() => onRetry({ cached: true })}>
            Read the cached vault
          </Button>
          <Button variant="primary" isPending={pending} onPress={() => onRetry({})}>
            Try again
          </Button>
        </div>
      </Dialog>
    );
  }

  function submit(): void {
    onRetry({ password });
    setPassword('');
  }
  return (
    <FormDialog
      title={`Unlock ${name}`}
      action={pending ? 'Reading the vault…' : 'Unlock'}
      onSubmit={submit}
      onClose={onClose}
      pending={pending}
      problem={pending || problem?.code === 'password-needed' ? undefined : problem}
    >
      <p className="muted">
        The password goes only to {name}’s own program, {program}, and is not stored. Afterwards {program} is
        locked again, in any terminal too.
      </p>
      <PasswordField label="Master password" required={!pending} value={password} onChange={setPassword} />
    </FormDialog>
  );
}
