import { useState, type ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { ChosenFile } from '../../shared/ipc.ts';
import { useDroppedFiles } from '../app/drop-target.tsx';
import { Button } from './button.tsx';
import { FormDialog } from './dialog.tsx';
import { PasswordField } from './fields.tsx';
import { chooseFiles } from './files.ts';

export interface Unlock {
  password?: string;
  keyFile?: string;
}

interface Props {
  problem: Problem;
  takesKeyFile: boolean;
  pending: boolean;
  onUnlock: (unlock: Unlock) => void;
  onClose: () => void;
}

export function UnlockDialog({ problem, takesKeyFile, pending, onUnlock, onClose }: Props): ReactNode {
  const [password, setPassword] = useState('');
  const [keyFile, setKeyFile] = useState<ChosenFile>();
  useDroppedFiles(([file]) => takesKeyFile && setKeyFile(file));

  function submit(): void {
    onUnlock({ password, keyFile: keyFile?.token });
    setPassword('');
  }

  return (
    <FormDialog
      title="Unlock this file"
      action="Unlock"
      onSubmit={submit}
      onClose={onClose}
      pending={pending}
      problem={pending || problem.code === 'password-needed' ? undefined : problem}
    >
      <p className="muted">
        {problem.code === 'password-needed' && problem.message} It is decrypted in memory, and the password is
        neither stored nor sent.
      </p>
      <PasswordField label="Password" value={password} onChange={setPassword} />
      {takesKeyFile && (
        <div className="row">
          <Button
            small
            onPress={() => void chooseFiles('key-file').then(([file]) => file && setKeyFile(file))}
          >
            Choose key file…
          </Button>
          <small className="grow truncate">
            {keyFile?.name ?? 'Only for a KeePass database that has one.'}
          </small>
          {keyFile && (
            <Button small variant="quiet" onPress={() => setKeyFile(undefined)}>
              Remove
            </Button>
          )}
        </div>
      )}
    </FormDialog>
  );
}
