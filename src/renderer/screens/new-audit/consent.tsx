import { useState, type ReactNode } from 'react';
import type { Preview } from '../../../shared/audits.ts';
import { describeChecked, describeNeedingAccount, describeSending } from '../../../shared/preview-words.ts';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { useFreeChecks } from '../../components/use-free-checks.ts';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';

interface Props {
  preview: Preview;
  sample: boolean;
  /** The preview shows Pwned Passwords, which the primary button turns on. */
  isOffer: boolean;
  /** As the settings stand, no look-up would leave this computer. */
  hasNoSource: boolean;
  isPending: boolean;
  isDisabled: boolean;
  onStart: (offline: boolean) => Promise<void>;
  onSignedIn: () => void;
}

/** Says what is sent, above the one button that sends it. */
export function Consent({
  preview,
  sample,
  isOffer,
  hasNoSource,
  isDisabled,
  onStart,
  onSignedIn,
  ...props
}: Props): ReactNode {
  const [signingIn, setSigningIn] = useState(false);
  const free = useFreeChecks();
  const isPending = props.isPending || free.pending;
  const [checked, waiting] = [describeChecked(preview), describeNeedingAccount(preview)];
  const needsAccount = !checked && waiting !== '';
  const listsAreDue = preview.notices.some(({ code }) => code === 'site-lists-due');
  const fetchesLists = listsAreDue || (isOffer && free.lacksLists);
  const sending = [
    ...describeSending(preview, sample),
    needsAccount &&
      'Only an exposure service can look up cards and addresses. Without one, the result says “not checked”.',
    fetchesLists && checked && 'Public lists about sites are fetched whole.',
    isOffer && 'This stays on until you turn it off in Settings.',
  ].filter(Boolean);

  async function check(): Promise<void> {
    if (!isOffer || (await free.turnOn())) await onStart(false);
  }

  return (
    <div className="stack">
      {sending.length > 0 && <p>{sending.join(' ')}</p>}
      {checked && waiting && (
        <p className="muted">
          {waiting} will not be checked without an account.{' '}
          <LinkButton onPress={() => setSigningIn(true)}>Sign in…</LinkButton>
        </p>
      )}
      <ProblemBanner problem={free.problem} />
      <div className="row">
        {needsAccount && (
          <Button variant="primary" onPress={() => setSigningIn(true)}>
            Sign in…
          </Button>
        )}
        {checked && (
          <Button
            variant="primary"
            isPending={isPending}
            isDisabled={isDisabled}
            onPress={() => void check()}
          >
            {isOffer ? 'Check with Pwned Passwords' : 'Check for exposure'}
          </Button>
        )}
        {!sample && (!checked || !preview.notSentReason || listsAreDue) && (
          <Button
            variant={checked || needsAccount ? 'quiet' : 'primary'}
            isDisabled={isPending || isDisabled}
            // With no source, the result says that one is missing, and not that the user is offline.
            onPress={() => void onStart(!hasNoSource || listsAreDue)}
          >
            Audit without sending anything
          </Button>
        )}
      </div>
      {signingIn && <SignInDialog onSignedIn={onSignedIn} onClose={() => setSigningIn(false)} />}
    </div>
  );
}
