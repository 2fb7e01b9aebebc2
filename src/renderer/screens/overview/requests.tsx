import type { ReactNode } from 'react';
import { formatCount, formatDay } from '../../../shared/format.ts';
import { describeProgress, type RequestProgress } from '../../../shared/requests.ts';
import { useApp } from '../../app/context.ts';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Badge } from '../../components/badge.tsx';
import { LinkButton } from '../../components/button.tsx';
import { CommandDialog, DialogButton } from '../../components/dialog.tsx';
import { Panel } from '../../components/page.tsx';
import { call } from '../../data/bridge.ts';

export function Requests({ requests }: { requests: RequestProgress[] }): ReactNode {
  if (requests.length === 0) return null;
  return (
    <Panel title="Required changes" aside={<small>Only a new export shows a change.</small>}>
      <ul className="divided requests">
        {requests.map((request) => (
          <Request key={request.id} request={request} />
        ))}
      </ul>
    </Panel>
  );
}

function Request({ request }: { request: RequestProgress }): ReactNode {
  const { navigate } = useApp();
  const { id, reason, due, overdue, demo, logins, changed, unchanged, series } = request;
  const confirm = (close: () => void): ReactNode => (
    <CommandDialog
      title="Withdraw this request?"
      action="Withdraw"
      danger
      run={() => call('withdrawRequest', { request: id })}
      onClose={close}
    >
      <p>
        <strong>{reason}</strong> will no longer count against any login. Tasks that have other reasons stay
        open.
      </p>
    </CommandDialog>
  );
  return (
    <li className="row">
      <div className="link-and-note">
        <strong>
          {reason}: {describeProgress(request)}
        </strong>
        <small className="row">
          {unchanged > 0 ? `Due ${formatDay(due)}` : `Required on ${formatDay(request.requestedAt)}`}
          {series.map(
            ({ name, auditId, unchanged: left }) =>
              left > 0 && (
                <LinkButton
                  key={auditId}
                  onPress={() => navigate({ screen: 'audit', id: auditId, view: { request: id } })}
                >
                  {formatCount(left)} left in {name}
                </LinkButton>
              ),
          )}
        </small>
      </div>
      {demo && <DemoBadge />}
      {overdue && <Badge tone="danger">Overdue</Badge>}
      <progress aria-label={reason} value={changed} max={logins} />
      {changed === logins ? (
        <Badge tone="good">All changed</Badge>
      ) : (
        <DialogButton small aria-label={`Withdraw… ${reason}`} dialog={confirm}>
          Withdraw…
        </DialogButton>
      )}
    </li>
  );
}
