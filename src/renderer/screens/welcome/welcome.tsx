import { FileCheck2, ListOrdered, LockKeyhole } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useApp } from '../../app/context.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { Logo } from '../../components/logo.tsx';
import { RestoreBackup } from '../../components/restore-backup.tsx';
import { TrySamples } from '../../components/samples.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import './welcome.css';

const POINTS = [
  {
    icon: LockKeyhole,
    title: 'Secrets stay on this computer',
    text: 'Only hash prefixes, address hashes and card prefixes are looked up. You see how many before any is sent.',
  },
  {
    icon: ListOrdered,
    title: 'One list of what to fix first',
    text: 'Exposed, reused and weak passwords, ranked, with the reason and the remedy for each.',
  },
  {
    icon: FileCheck2,
    title: 'Evidence you can hand over',
    text: 'Every row is accounted for, in reports that an assessor can verify.',
  },
];

export default function Welcome(): ReactNode {
  const { navigate, state } = useApp();
  const [signingIn, setSigningIn] = useState(false);
  const begin = (): void => navigate({ screen: 'new' });
  return (
    <main className="welcome">
      <div className="welcome-head">
        <Logo size={56} />
        <h1>Welcome to Exposure Audit</h1>
        <p>Find out which of your passwords, email addresses and payment cards are known to be exposed.</p>
      </div>
      <div className="row">
        <Button variant="primary" onPress={begin}>
          Audit a file
        </Button>
        <TrySamples />
      </div>
      <ul className="welcome-points">
        {POINTS.map(({ icon: Icon, title, text }) => (
          <li key={title} className="card">
            <span className="state-icon tone-info">
              <Icon size={20} />
            </span>
            <h2>{title}</h2>
            <p className="muted">{text}</p>
          </li>
        ))}
      </ul>
      {!state.data?.access.credentials && (
        <p className="muted">
          Passwords can be checked for free with Pwned Passwords, which needs no account. For addresses and
          cards, <LinkButton onPress={() => setSigningIn(true)}>sign in to your exposure service</LinkButton>.
        </p>
      )}
      <RestoreBackup>
        {(start) => (
          <p className="muted">
            Moving from another computer? <LinkButton onPress={start}>Restore a backup</LinkButton>.
          </p>
        )}
      </RestoreBackup>
      {signingIn && <SignInDialog onSignedIn={begin} onClose={() => setSigningIn(false)} />}
    </main>
  );
}
