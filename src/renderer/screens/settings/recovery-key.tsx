import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { KEY_FILE_COST } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { Banner } from '../../components/banner.tsx';
import { DialogButton } from '../../components/dialog.tsx';
import { RecoveryKeyDialog } from '../../components/recovery-key.tsx';

export function RecoveryKey(): ReactNode {
  const keyFile = useApp().state.data?.access.keyFile;
  return (
    <>
      {keyFile && (
        <Banner tone="warning" title="The database key is in a file.">
          <p>
            <code>{keyFile}</code>
          </p>
          {KEY_FILE_COST}
        </Banner>
      )}
      <div className="row">
        <DialogButton icon={KeyRound} dialog={(close) => <RecoveryKeyDialog onClose={close} />}>
          Show the recovery key…
        </DialogButton>
      </div>
    </>
  );
}
