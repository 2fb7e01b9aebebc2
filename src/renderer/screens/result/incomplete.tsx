import { CircleDashed } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { lacksPasswordSource, type AuditSummary } from '../../../shared/audits.ts';
import { sentences } from '../../../shared/format.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import { canHold } from '../../../shared/kinds.ts';
import { liveReadOf } from '../../../shared/origin.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { PWNED_SENDS } from '../../../shared/outgoing.ts';
import { SITE_LISTS_SEND } from '../../../shared/site-lists.ts';
import { useApp } from '../../app/context.ts';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { useFreeChecks } from '../../components/use-free-checks.ts';
import { RequestLimitDialog } from '../../components/request-limit.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import { useCommand } from '../../data/use-command.ts';
import { FinishDialog } from './finish-dialog.tsx';

type Options = Pick<CallInput<'resumeAudit'>, 'maxRequests' | 'pwned'>;

export function Incomplete({ audit }: { audit: AuditSummary }): ReactNode {
  const { follow, state, settings } = useApp();
  const [asking, setAsking] = useState<'account' | 'limit' | 'file'>();
  // What the user has chosen so far, while a dialog asks for the rest.
  const [chosen, setChosen] = useState<Options>({});
  const resume = useCommand('resumeAudit');
  const free = useFreeChecks();
  const { id, stopReason, totals, finishWith } = audit;
  const close = (): void => setAsking(undefined);

  async function start(
    options: Options,
    given: Pick<CallInput<'resumeAudit'>, 'files' | 'text'> = {},
  ): Promise<void> {
    close();
    const started = await resume.run({ id, ...options, ...given });
    if (started.ok) follow(started.value, { id, ...options, files: given.files });
  }

  function finish(options: Options = {}): void {
    setChosen(options);
    if (audit.maxRequests) setAsking('limit');
    else finishWithin(options);
  }

  function finishWithin(options: Options): void {
    setChosen(options);
    if (finishWith === 'file' && !audit.sample && !liveReadOf(audit)) setAsking('file');
    else void start(options);
  }

  const hasPasswordSource =
    canHold(audit.kind, 'password') && Boolean(settings.data?.corpusPath || settings.data?.pwned);
  const askedService = audit.sources.some((source) => source.id === 'service');
  const isSignedOut = state.data?.access.credentials === null;
  const needsAccount = !audit.sample && isSignedOut && (askedService || !hasPasswordSource);
  // Someone with no account is never left with signing in as the only way on.
  const offersPwned =
    isSignedOut &&
    (lacksPasswordSource(audit) ||
      (needsAccount && !askedService && totals.items.password['not-checked'] > 0));
  return (
    <>
      <Banner
        tone="warning"
        icon={CircleDashed}
        title="This audit is incomplete."
        actions={
          <>
            <Button
              small
              variant={offersPwned ? 'quiet' : 'primary'}
              isPending={resume.pending}
              onPress={needsAccount ? () => setAsking('account') : () => finish()}
            >
              {needsAccount ? 'Sign in and finish…' : 'Finish'}
            </Button>
            {offersPwned && (
              <Button
                small
                variant="primary"
                isPending={free.pending}
                onPress={() => void free.turnOn().then((isOn) => isOn && finish({ pwned: true }))}
              >
                Finish with Pwned Passwords
              </Button>
            )}
          </>
        }
      >
        {audit.notices.find(({ code }) => code === 'import-unfinished')?.text ??
          sentences([
            stopReason && REASON_WORDS[stopReason],
            totals.pending > 0 && 'What has no answer yet may be exposed.',
            finishWith === 'file'
              ? 'Finishing takes the same input again.'
              : 'It can be finished without the file.',
          ])}
      </Banner>
      {offersPwned && (
        <small>
          {PWNED_SENDS} It is free, and stays on until you turn it off in Settings.{' '}
          {free.lacksLists && SITE_LISTS_SEND}
        </small>
      )}
      <ProblemBanner problem={resume.problem ?? free.problem} />
      {asking === 'account' && <SignInDialog onSignedIn={() => finish()} onClose={close} />}
      {asking === 'limit' && (
        <RequestLimitDialog
          title="Finish this audit"
          last={audit.maxRequests}
          onChosen={(maxRequests) => finishWithin({ ...chosen, maxRequests })}
          onClose={close}
        />
      )}
      {asking === 'file' && (
        <FinishDialog audit={audit} onGiven={(given) => void start(chosen, given)} onClose={close} />
      )}
    </>
  );
}
