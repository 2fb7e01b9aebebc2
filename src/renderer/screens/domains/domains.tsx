import { Eye, EyeOff, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OwnDomain } from '../../../shared/domains.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { describeAge } from '../../components/age.ts';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { useDemoChoice } from '../../components/demo-choice.tsx';
import { Page } from '../../components/page.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries, useQuery } from '../../data/use-query.ts';
import { DomainList } from './domain-list.tsx';
import { DomainTest } from './domain-test.tsx';

export default function Domains(): ReactNode {
  const { demo, control } = useDemoChoice();
  return (
    <Page
      title="Domains"
      badges={demo && <DemoBadge />}
      lead="The email domains in your latest audits, and whether the exposure service monitors them for new breaches."
      actions={control}
    >
      <Coverage key={String(demo)} demo={demo} />
    </Page>
  );
}

/** Opens on the saved list, so that nothing is asked of the service until the user says so. */
function Coverage({ demo }: { demo: boolean }): ReactNode {
  const { state } = useApp();
  const [signingIn, setSigningIn] = useState(false);
  const domains = useQuery('ownDomains', { demo });
  const listing = useQuery('savedDomains', { demo }).data;
  const asking = useCommand('listDomains');
  const canAsk = demo || Boolean(state.data?.access.credentials);

  function ask(): void {
    setSigningIn(false);
    void asking.run({ demo, webhooks: true }).then(refreshQueries);
  }

  const action = (
    <Button
      small
      icon={canAsk ? RefreshCw : undefined}
      isPending={asking.pending}
      onPress={canAsk ? ask : () => setSigningIn(true)}
    >
      {canAsk ? 'Ask the service' : 'Sign in…'}
    </Button>
  );
  return (
    <>
      {listing === null && (
        <Banner tone="info" title="Which domains are monitored is not known yet." actions={action}>
          {canAsk
            ? 'The service lists them, and is sent none of yours.'
            : 'Monitoring needs an account with an exposure service.'}
        </Banner>
      )}
      {listing && domains.data && (
        <Headline domains={domains.data} listedAt={listing.fetchedAt} action={action} />
      )}
      <ProblemBanner problem={asking.problem} />
      {asking.data?.saved && (
        <Banner tone="warning" role="status" title="This is the saved list.">
          The service could not be asked, or did not answer.
        </Banner>
      )}
      {asking.data?.demo && !demo && (
        <Banner tone="warning" role="status" title="A sandbox answered.">
          Its list is invented, so it is not used for your own audits.
        </Banner>
      )}
      <DomainList domains={domains} />
      {canAsk && <DomainTest demo={demo} />}
      {signingIn && <SignInDialog onSignedIn={ask} onClose={() => setSigningIn(false)} />}
    </>
  );
}

function Headline({
  domains,
  listedAt,
  action,
}: {
  domains: OwnDomain[];
  listedAt: string;
  action: ReactNode;
}): ReactNode {
  const inUse = domains.filter(({ addresses }) => addresses > 0).length;
  const gaps = domains.filter(({ monitored }) => !monitored).length;
  const age = `The service was asked ${describeAge(listedAt)}.`;
  if (gaps > 0) {
    const title = `${formatCount(gaps)} of ${counted(inUse, 'domain')} in your audits ${gaps === 1 ? 'is' : 'are'} not monitored.`;
    return (
      <Banner tone="warning" icon={EyeOff} title={title} actions={action}>
        Add those that you own to your account with the service. {age}
      </Banner>
    );
  }
  return (
    <Banner
      tone={inUse > 0 ? 'good' : 'info'}
      icon={Eye}
      title={inUse > 0 ? 'Every domain in your audits is monitored.' : 'No audit has a domain to compare.'}
      actions={action}
    >
      {age}
    </Banner>
  );
}
