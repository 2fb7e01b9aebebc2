import { WifiOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Preview } from '../../../shared/audits.ts';
import { describeCost } from '../../../shared/cost.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { SOURCE_NAMES } from '../../../shared/source-use.ts';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { OutgoingList } from '../../components/outgoing-list.tsx';
import { Panel } from '../../components/page.tsx';
import { PwnedOffer } from '../../components/pwned-offer.tsx';
import { SignInDialog } from '../../components/sign-in-dialog.tsx';
import { SiteListsOffer } from '../../components/site-lists.tsx';

export function OutgoingPanel({
  preview,
  sample,
  onSourcesChanged,
}: {
  preview: Preview;
  sample: boolean;
  onSourcesChanged: () => void;
}): ReactNode {
  const [signingIn, setSigningIn] = useState(false);
  const { notSentReason, sources, items, outgoing, corpus } = preview;
  const isOffered = notSentReason === 'no-credentials' && items.password.toCheck > 0 && !corpus;
  const later = 'These look-ups read “not checked” until you finish the audit.';
  return (
    <Panel title="What will leave this computer">
      {notSentReason === 'offline' && (
        <Banner tone="info" icon={WifiOff} title="Nothing, for now.">
          {later}
        </Banner>
      )}
      {notSentReason === 'no-credentials' && (
        <Banner
          tone="warning"
          title={isOffered ? 'Nothing, as no source is turned on.' : 'Nothing, as you are not signed in.'}
          actions={
            <Button small onPress={() => setSigningIn(true)}>
              Sign in…
            </Button>
          }
        >
          {later}
        </Banner>
      )}
      {sources
        .filter(({ requests }) => requests > 0)
        .map(({ id, location, requests }) => (
          <Banner key={id} tone="info" title={counted(requests, 'request')}>
            to {sample ? 'the sandbox on this computer' : `${location} (${SOURCE_NAMES[id]})`}.{' '}
            {id === 'service' && describeCost(preview)}
          </Banner>
        ))}
      {/* Beside the offer, a list of what the service would be sent reads as what Pwned Passwords is. */}
      {isOffered ? (
        <PwnedOffer action="Use Pwned Passwords" onTurnedOn={onSourcesChanged} />
      ) : (
        <OutgoingList outgoing={outgoing} forecast none="There is nothing to look up." />
      )}
      {preview.kind === 'vault' && !sample && !isOffered && notSentReason !== 'offline' && <SiteListsOffer />}
      {corpus && (
        <small>
          Passwords are first looked up in {corpus.name}, a local corpus of about{' '}
          {formatCount(corpus.estimatedHashes)} hashes. One found there is not sent.
        </small>
      )}
      <small className="footnote">Passwords, full card numbers, names, sites and notes are never sent.</small>
      {signingIn && <SignInDialog onSignedIn={onSourcesChanged} onClose={() => setSigningIn(false)} />}
    </Panel>
  );
}
