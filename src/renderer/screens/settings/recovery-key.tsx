import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { KEY_FILE_COST } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { RecoveryKeyDialog } from '../../components/recovery-key.tsx';

export function RecoveryKey(): ReactNode {
  const keyFile = useApp().state.data?.access.keyFile;
  const [showing, setShowing] = useState(false);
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
        <Button icon={KeyRound} onPress={() => setShowing(true)}>
          Show the recovery key…
        </Button>
      </div>
      {showing && <RecoveryKeyDialog onClose={() => setShowing(false)} />}
    </>
  );
}
