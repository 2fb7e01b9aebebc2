import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ENZOIC } from '../../shared/enzoic.ts';
import { formatCount } from '../../shared/format.ts';
import type { ConnectionTest } from '../../shared/settings.ts';
import { useApp } from '../app/context.ts';
import { useCommand } from '../data/use-command.ts';
import { Banner, ProblemBanner } from './banner.tsx';
import { Button } from './button.tsx';
import { Form, TextField } from './fields.tsx';

export function AccountForm({ onSignedIn }: { onSignedIn?: () => void }): ReactNode {
  const { state } = useApp();
  const blank = { baseUrl: state.data?.access.baseUrl ?? '', apiKey: '', apiSecret: '' };
  const [account, setAccount] = useState(blank);
  const signIn = useCommand('signIn');
  const test = useCommand('testConnection');

  function edit(change: Partial<typeof blank>): void {
    setAccount({ ...account, ...change });
    signIn.reset();
    test.reset();
  }

  async function submit(): Promise<void> {
    test.reset();
    if (!(await signIn.run(account)).ok) return;
    setAccount(blank);
    state.reload();
    onSignedIn?.();
  }

  return (
    <Form onSubmit={submit}>
      <TextField
        label="Service address"
        placeholder="https://api.provider.example"
        required
        maxLength={2000}
        value={account.baseUrl}
        onChange={(baseUrl) => edit({ baseUrl })}
      />
      <div className="row">
        <Button small onPress={() => edit({ baseUrl: ENZOIC.baseUrl })}>
          Use Enzoic
        </Button>
        <small>{ENZOIC.note}</small>
      </div>
      <div className="pair">
        <TextField
          label="API key"
          required
          maxLength={2000}
          value={account.apiKey}
          onChange={(apiKey) => edit({ apiKey })}
        />
        <TextField
          label="API secret"
          type="password"
          required
          maxLength={2000}
          value={account.apiSecret}
          onChange={(apiSecret) => edit({ apiSecret })}
        />
      </div>
      <ProblemBanner problem={signIn.problem ?? test.problem} />
      <ConnectionResult result={test.data} />
      <div className="row">
        <Button type="submit" variant="primary" isPending={signIn.pending}>
          Sign in
        </Button>
        <Button
          isPending={test.pending}
          isDisabled={Object.values(account).includes('')}
          onPress={() => {
            signIn.reset();
            void test.run({ account });
          }}
        >
          Test connection
        </Button>
      </div>
    </Form>
  );
}

export function ConnectionResult({ result }: { result: ConnectionTest | undefined }): ReactNode {
  if (!result) return null;
  return (
    <Banner tone="good" icon={CircleCheck} role="status" title="The connection works.">
      The service answered in {formatCount(Math.round(result.milliseconds))} ms.
      {result.demo && ' It is the sandbox, so audits that it answers are demos.'}
    </Banner>
  );
}
