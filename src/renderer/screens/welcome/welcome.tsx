import { useState, type ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { Logo } from '../../components/logo.tsx';
import { RestoreBackup } from '../../components/restore-backup.tsx';
import { TrySamples } from '../../components/samples.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import './welcome.css';

export default function Welcome(): ReactNode {
  const { navigate, state } = useApp();
  const [signingIn, setSigningIn] = useState(false);
  const begin = (): void => navigate({ screen: 'new' });
  return (
    <main className="welcome">
      <div className="welcome-head">
        <Logo size={56} />
        <p>Welcome to Exposure Audit</p>
        <h1>Find out which passwords, addresses and cards are exposed.</h1>
        <p>Your secrets stay on this computer. Checking passwords is free, and needs no account.</p>
      </div>
      <div className="row">
        <Button variant="primary" onPress={begin}>
          Audit a file
        </Button>
        <TrySamples />
      </div>
      <div className="stack tight welcome-foot muted">
        {!state.data?.access.credentials && (
          <p>
            For addresses and cards,{' '}
            <LinkButton onPress={() => setSigningIn(true)}>sign in to your exposure service</LinkButton>.
          </p>
        )}
        <RestoreBackup>
          {(start) => (
            <p>
              Moving from another computer? <LinkButton onPress={start}>Restore a backup</LinkButton>.
            </p>
          )}
        </RestoreBackup>
      </div>
      {signingIn && <SignInDialog onSignedIn={begin} onClose={() => setSigningIn(false)} />}
    </main>
  );
}
