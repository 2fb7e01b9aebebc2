import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { asksForPassword, type Problem } from '../../shared/errors.ts';
import type { ChosenFile } from '../../shared/ipc.ts';
import { MANAGER_WORDS, type Origin } from '../../shared/origin.ts';
import { useApp } from '../app/context.ts';
import { call } from '../data/bridge.ts';
import { Banner } from './banner.tsx';
import { Button, LinkButton } from './button.tsx';
import { Dialog, FormDialog } from './dialog.tsx';
import { PasswordField } from './fields.tsx';
import { chooseFiles } from './files.ts';
import { asksTheUser, ManagerDialog, type ManagerRetry } from './manager-dialog.tsx';
import { Loading } from './states.tsx';
import type { Unlock } from './unlock-dialog.tsx';

interface Props<From extends Origin['from'] = 'program' | 'file'> {
  origin: Extract<Origin, { from: From }>;
  /** The user wants another file. */
  onChoose: () => void;
  onClose: () => void;
}

interface Attempt {
  pending: boolean;
  problem?: Problem;
}

/** Audits a series' program or encrypted file once more, with no preview, asking only for what opens it. */
export function ReadAgain({ origin, onChoose, onClose }: Props): ReactNode {
  const { follow } = useApp();
  const asksFirst =
    origin.asksPassword ||
    (origin.from === 'file' && (origin.state === 'unchanged' || origin.keyFile?.hasMoved));
  const [{ pending, problem }, setAttempt] = useState<Attempt>({ pending: !asksFirst });
  const isOpen = useRef(true);
  const isCached = useRef(false);

  async function read({ cached, ...unlock }: Unlock & ManagerRetry): Promise<void> {
    isCached.current ||= cached === true;
    setAttempt({ pending: true, problem });
    const input = { repeats: origin.auditId, cached: isCached.current };
    // Main holds on to a key file for as long as it is given no password.
    if (unlock.keyFile) await call('discardDraft', {});
    const opened = await call('openDraft', { kind: origin.kind, input, ...unlock });
    if (!isOpen.current) return;
    const started = opened.ok ? await call('startDraft', { choices: {} }) : opened;
    if (started.ok) follow(started.value);
    else setAttempt({ pending: false, problem: started.problem });
  }

  const begin = useEffectEvent(() => asksFirst || void read({}));
  useEffect(() => {
    isOpen.current = true;
    // oxlint-disable-next-line react/set-state-in-effect -- With nothing to ask, the reading starts at once.
    begin();
    return () => {
      isOpen.current = false;
      // It ends the program, and main forgets the password.
      void call('discardDraft', {});
    };
  }, []);

  const shared = { pending, problem, onClose, onRetry: (given: Unlock & ManagerRetry) => void read(given) };
  const title = `Check “${origin.series}” again`;
  if (origin.from === 'file')
    return <FileDialog {...shared} title={title} origin={origin} onChoose={onChoose} />;
  if (problem ? asksTheUser(problem) : asksFirst)
    return <ManagerDialog {...shared} manager={origin.manager} />;
  if (!pending)
    return (
      <FormDialog
        title={title}
        action="Try again"
        problem={problem}
        onSubmit={() => read({})}
        onClose={onClose}
      >
        {null}
      </FormDialog>
    );
  return (
    <Dialog title={title} onClose={onClose}>
      <Loading text={`Reading ${MANAGER_WORDS[origin.manager].name}…`} />
    </Dialog>
  );
}

function FileDialog({
  origin,
  pending,
  problem,
  onRetry,
  onChoose,
  ...dialog
}: Props<'file'> & Attempt & { title: string; onRetry: (unlock: Unlock) => void }): ReactNode {
  const [password, setPassword] = useState('');
  const [keyFile, setKeyFile] = useState<ChosenFile>();
  const asksPassword = origin.asksPassword || asksForPassword(problem);
  const lacksKeyFile = origin.keyFile?.hasMoved && !keyFile;
  const keyName = (keyFile ?? origin.keyFile)?.name;

  function submit(): void {
    onRetry({ password: asksPassword ? password : undefined, keyFile: keyFile?.token });
    setPassword('');
  }
  return (
    <FormDialog
      {...dialog}
      action="Check again"
      onSubmit={submit}
      pending={pending}
      disabled={lacksKeyFile}
      problem={pending || problem?.code === 'password-needed' ? undefined : problem}
    >
      <p className="muted">
        Reads {origin.name}
        {keyName && ` with the key file ${keyName}`}.{' '}
        <LinkButton onPress={onChoose}>Choose another file…</LinkButton>
      </p>
      {origin.state === 'unchanged' && (
        <Banner tone="info" title="It has not changed since the last audit.">
          To confirm a fix, save or export it first.
        </Banner>
      )}
      {lacksKeyFile && (
        <Banner
          tone="warning"
          title="The key file has moved."
          actions={
            <Button small onPress={() => void chooseFiles('key-file').then(([file]) => setKeyFile(file))}>
              Choose key file…
            </Button>
          }
        />
      )}
      {asksPassword && <PasswordField label="Password" value={password} onChange={setPassword} />}
    </FormDialog>
  );
}
