import { CircleDashed } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { counted } from '../../../shared/format.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { lacksPasswordSource } from '../../../shared/source-use.ts';
import { useApp } from '../../app/context.ts';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { PwnedOffer } from '../../components/pwned-offer.tsx';
import { RequestLimitDialog } from '../../components/request-limit.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import { useCommand } from '../../data/use-command.ts';
import { FinishDialog } from './finish-dialog.tsx';

export function Incomplete({ audit }: { audit: AuditSummary }): ReactNode {
  const { follow, state, settings } = useApp();
  const [asking, setAsking] = useState<'account' | 'limit' | 'file'>();
  const [limit, setLimit] = useState<number>();
  const resume = useCommand('resumeAudit');
  const { id, stopReason, totals, finishWith } = audit;
  const close = (): void => setAsking(undefined);

  async function start(
    given: Pick<CallInput<'resumeAudit'>, 'files' | 'text' | 'maxRequests'>,
  ): Promise<void> {
    close();
    const started = await resume.run({ id, ...given });
    if (started.ok) follow(started.value, { id, files: given.files, maxRequests: given.maxRequests });
  }

  function finish(): void {
    if (audit.maxRequests) setAsking('limit');
    else finishWithin(undefined);
  }

  function finishWithin(maxRequests: number | undefined): void {
    setLimit(maxRequests);
    if (finishWith === 'file' && !audit.sample) setAsking('file');
    else void start({ maxRequests });
  }

  const hasPasswordSource =
    audit.kind === 'vault' && Boolean(settings.data?.corpusPath || settings.data?.pwned);
  const askedService = audit.sources.some((source) => source.id === 'service');
  const needsAccount =
    !audit.sample && state.data?.access.credentials === null && (askedService || !hasPasswordSource);
  return (
    <>
      <Banner
        tone="warning"
        icon={CircleDashed}
        title="This audit is incomplete."
        actions={
          <Button
            small
            variant="primary"
            isPending={resume.pending}
            onPress={needsAccount ? () => setAsking('account') : finish}
          >
            {needsAccount ? 'Sign in and finish…' : 'Finish'}
          </Button>
        }
      >
        {stopReason && `${REASON_WORDS[stopReason]} `}
        {totals.pending > 0 &&
          `${counted(totals.pending, 'item has', 'items have')} no answer yet, and may be exposed. `}
        {finishWith === 'file'
          ? 'Finishing takes the same input again.'
          : 'It can be finished without the file.'}
      </Banner>
      {needsAccount && lacksPasswordSource(audit) && (
        <PwnedOffer action="Finish with Pwned Passwords" onTurnedOn={finish} />
      )}
      <ProblemBanner problem={resume.problem} />
      {asking === 'account' && <SignInDialog onSignedIn={finish} onClose={close} />}
      {asking === 'limit' && (
        <RequestLimitDialog
          title="Finish this audit"
          last={audit.maxRequests}
          onChosen={finishWithin}
          onClose={close}
        />
      )}
      {asking === 'file' && (
        <FinishDialog
          audit={audit}
          onGiven={(given) => void start({ ...given, maxRequests: limit })}
          onClose={close}
        />
      )}
    </>
  );
}
