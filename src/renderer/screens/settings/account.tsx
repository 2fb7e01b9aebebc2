import type { ReactNode } from 'react';
import { describeUsage, type AccessStatus } from '../../../shared/settings.ts';
import { useApp } from '../../app/context.ts';
import { ConnectionResult } from '../../components/account-form.tsx';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { DialogButton } from '../../components/dialog.tsx';
import { Facts } from '../../components/page.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';

export const HOLDER_WORDS: Record<AccessStatus['dataKey'], string> = {
  keychain: 'In the system keychain',
  environment: 'From the environment',
  memory: 'In memory, until you quit',
};

export function Account({ access }: { access: AccessStatus }): ReactNode {
  return (
    <>
      {access.keychain === 'locked' && (
        <Banner tone="warning" title="The keychain is locked.">
          Unlock it and restart the app. Until then, a sign-in lasts only until you quit.
        </Banner>
      )}
      {access.keychain === 'missing' && (
        <Banner tone="warning" title="There is no keychain.">
          A sign-in lasts only until you quit, as it is never written to a file.
        </Banner>
      )}
      {access.credentials ? (
        <SignedIn address={access.baseUrl} holder={access.credentials} />
      ) : (
        <div className="row">
          <DialogButton dialog={(close) => <SignInDialog onClose={close} />}>Sign in…</DialogButton>
        </div>
      )}
    </>
  );
}

function SignedIn({
  address,
  holder,
}: {
  address: string | null;
  holder: AccessStatus['dataKey'];
}): ReactNode {
  const { state } = useApp();
  const test = useCommand('testConnection');
  // Asked afresh, since audits have run since the app's own copy was read.
  const current = useQuery('appState', {}, { live: false });
  const signOut = useCommand('signOut');
  return (
    <>
      <Facts
        facts={{
          'Signed in to': address,
          'Key and secret': HOLDER_WORDS[holder],
          'This month': describeUsage(current.data?.requestsThisMonth ?? null),
        }}
      />
      <ProblemBanner problem={signOut.problem ?? test.problem} />
      <ConnectionResult result={test.data} />
      <div className="row">
        <Button isPending={test.pending} onPress={() => void test.run({}).then(current.reload)}>
          Test connection
        </Button>
        {holder !== 'environment' && (
          <Button isPending={signOut.pending} onPress={() => void signOut.run({}).then(state.reload)}>
            Sign out
          </Button>
        )}
      </div>
    </>
  );
}
