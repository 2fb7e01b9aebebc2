import { Check, Copy, KeyRound, Printer } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { RECOVERY_KEY_ADVICE } from '../../shared/workspaces.ts';
import { useApp } from '../app/context.ts';
import { call } from '../data/bridge.ts';
import { useCommand } from '../data/use-command.ts';
import { refreshQueries, useQuery } from '../data/use-query.ts';
import { Banner, ProblemBanner } from './banner.tsx';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import './recovery-key.css';

/** Asks once for each key, after the first real audit. */
export function RecoveryKeyPrompt(): ReactNode {
  const { audits, settings } = useApp();
  const hasRealAudit = audits.data?.some(({ demo }) => !demo);
  // Asked afresh, since the command line may have given the workspace another key.
  const id = useQuery('appState', hasRealAudit ? {} : null, { live: false }).data?.recoveryKeyId;
  const [showing, setShowing] = useState(false);
  const isDue = id !== undefined && settings.data !== undefined && settings.data.recoveryKeyAsked !== id;
  return (
    <>
      {isDue && (
        <Banner
          tone="info"
          icon={KeyRound}
          title={
            settings.data?.recoveryKeyAsked ? 'Your recovery key has changed.' : 'Keep your recovery key.'
          }
          actions={
            <>
              <Button small onPress={() => setShowing(true)}>
                Show the key…
              </Button>
              <Button small variant="quiet" onPress={() => void markAsked()}>
                Dismiss
              </Button>
            </>
          }
        >
          Your audits are encrypted, and it opens them if this computer’s key is lost. It is also in Settings.
        </Banner>
      )}
      {showing && <RecoveryKeyDialog onClose={() => setShowing(false)} />}
    </>
  );
}

async function markAsked(): Promise<void> {
  const state = await call('appState', {});
  if (state.ok) await call('saveSettings', { recoveryKeyAsked: state.value.recoveryKeyId });
  await refreshQueries();
}

/** The page holds the key only while this is open. */
export function RecoveryKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { workspace } = useApp();
  const key = useCommand('recoveryKey');
  const copy = useCommand('copyRecoveryKey');
  const fetchKey = useEffectEvent(() => void key.run({}));
  useEffect(() => fetchKey(), []);

  function close(): void {
    if (key.data) void markAsked();
    onClose();
  }

  return (
    <Dialog title="Recovery key" onClose={close}>
      <div className="stack recovery-sheet">
        <p>
          For the Exposure Audit workspace <strong>{workspace.data?.name}</strong>.
        </p>
        <code className="recovery-key">
          {key.data?.match(/.{8}/g)?.map((group, index) => (
            <span key={index}>{group}</span>
          ))}
        </code>
        <p className="muted">{RECOVERY_KEY_ADVICE}</p>
      </div>
      <ProblemBanner problem={key.problem ?? copy.problem} />
      <div className="row spread">
        <div className="row">
          <Button
            icon={copy.data === null ? Check : Copy}
            isDisabled={!key.data}
            onPress={() => void copy.run({})}
          >
            {copy.data === null ? 'Copied' : 'Copy'}
          </Button>
          <Button icon={Printer} isDisabled={!key.data} onPress={() => window.print()}>
            Print…
          </Button>
        </div>
        <Button variant="primary" onPress={close}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
