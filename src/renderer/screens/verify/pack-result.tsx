import { BadgeCheck, BadgeX } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeBreak } from '../../../shared/activity.ts';
import { formatUtc } from '../../../shared/format.ts';
import { describePeriod, HISTORY_LIMITS, type PackCheck } from '../../../shared/reports.ts';
import { useApp } from '../../app/context.ts';
import { DemoBadge, IncompleteBadge } from '../../components/audit-labels.tsx';
import { Banner } from '../../components/banner.tsx';
import { Facts, Panel, Sentences } from '../../components/page.tsx';

function signerWords({ pinMatches, pinnable, signatureValid }: PackCheck, ours: boolean): string {
  if (!signatureValid) return 'Unknown, as the signature does not hold.';
  if (pinMatches !== null) return pinMatches ? 'The one you expected.' : 'Not the one you expected.';
  if (!pinnable) return 'A key that was held only in memory, so it cannot be pinned.';
  return ours ? 'This workspace’s own key.' : 'Not confirmed. Enter the expected fingerprint to confirm it.';
}

export function PackResult({ name, check }: { name: string; check: PackCheck }): ReactNode {
  const { state } = useApp();
  const { audit, period, fingerprint, activity, history } = check;
  const signedAt = (audit ?? period)?.signedAt;
  return (
    <Panel title={name}>
      {check.valid ? (
        <Banner tone="good" icon={BadgeCheck} role="status" title="The pack is intact.">
          Its signature holds, and every file is as it was signed.
        </Banner>
      ) : (
        <Banner tone="danger" icon={BadgeX} role="alert" title="The pack fails verification.">
          <Sentences lines={check.faults} />
        </Banner>
      )}
      {activity?.brokenAt && <Banner tone="danger" role="alert" title={describeBreak(activity)} />}
      <Facts
        facts={{
          Audit: audit && (
            <span className="row">
              {audit.name}
              {audit.demo && <DemoBadge />}
              {!audit.complete && <IncompleteBadge />}
            </span>
          ),
          Period: period && (
            <span className="row">
              {describePeriod(period)}
              {!period.complete && <IncompleteBadge />}
            </span>
          ),
          Signed: signedAt && formatUtc(signedAt),
          Changed: check.changed.join(', '),
          Added: check.added.join(', '),
          Removed: check.removed.join(', '),
          Signer: signerWords(check, fingerprint === state.data?.signerFingerprint),
          Fingerprint: fingerprint && <code>{fingerprint}</code>,
          'Log head': activity && <code>{activity.head}</code>,
          History: history?.result === 'unchanged' && `${history.text} ${HISTORY_LIMITS}`,
        }}
      />
      <small className="footnote">
        A signature shows that the files have not changed since they were signed. It does not show that the
        export was whole, that the findings are right, or that the signer’s clock was.
      </small>
    </Panel>
  );
}
