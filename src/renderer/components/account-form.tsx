import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ENZOIC } from '../../shared/enzoic.ts';
import { formatCount } from '../../shared/format.ts';
import type { ConnectionTest } from '../../shared/settings.ts';
import { useApp } from '../app/context.ts';
import { useCommand } from '../data/use-command.ts';
import { Banner, ProblemBanner } from './banner.tsx';
import { Button } from './button.tsx';
import { Form, TextField, PasswordField, fieldsOf } from './fields.tsx';

export function AccountForm({ onSignedIn }: { onSignedIn?: () => void }): ReactNode {
  const { state } = useApp();
  const blank = { baseUrl: state.data?.access.baseUrl ?? '', apiKey: '', apiSecret: '' };
  const [account, setAccount] = useState(blank);
  const signIn = useCommand('signIn');
  const test = useCommand('testConnection');

  const field = fieldsOf(account, edit);

  function edit(changed: typeof blank): void {
    setAccount(changed);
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
        {...field('baseUrl')}
      />
      <div className="row">
        <Button small onPress={() => edit({ ...account, baseUrl: ENZOIC.baseUrl })}>
          Use Enzoic
        </Button>
        <small>{ENZOIC.note}</small>
      </div>
      <div className="pair">
        <TextField label="API key" required maxLength={2000} {...field('apiKey')} />
        <PasswordField label="API secret" required {...field('apiSecret')} />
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
