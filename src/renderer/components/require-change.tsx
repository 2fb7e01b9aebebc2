import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { dayOf } from '../../shared/days.ts';
import { counted, formatCount, formatDay, joined } from '../../shared/format.ts';
import {
  describePlan,
  LONGEST_REQUEST_REASON,
  planCaveats,
  type LoginSelection,
  type RequestPlan,
} from '../../shared/requests.ts';
import { notify } from '../app/toasts.tsx';
import { call } from '../data/bridge.ts';
import { useQuery } from '../data/use-query.ts';
import { Badge } from './badge.tsx';
import { Banner, ProblemBanner } from './banner.tsx';
import { CommandDialog, DialogButton } from './dialog.tsx';
import { TextField } from './fields.tsx';
import { Loading } from './states.tsx';
import { Lines } from './table/columns.tsx';

const MOST_LISTED = 200;

/** `of` tells apart the buttons of a list. */
export function RequireChange({ on, of }: { on: LoginSelection; of?: string }): ReactNode {
  return (
    <DialogButton
      {...(of
        ? { small: true, 'aria-label': `Require a change… ${of}` }
        : { variant: 'primary', icon: KeyRound })}
      dialog={(close) => <RequireChangeDialog on={on} onClose={close} />}
    >
      Require a change…
    </DialogButton>
  );
}

interface Props {
  on: LoginSelection;
  onDone?: () => void;
  onClose: () => void;
}

/** Shows every login that the selection comes to, and then opens their tasks. */
export function RequireChangeDialog({ on, onDone, onClose }: Props): ReactNode {
  const { data: plan, problem } = useQuery('planRequest', { on, limit: MOST_LISTED }, { live: false });
  const [reason, setReason] = useState('');
  const [chosenDay, setChosenDay] = useState<string>();
  const [today] = useState(() => dayOf(new Date()));
  const due = chosenDay ?? plan?.due ?? '';

  return (
    <CommandDialog
      wide
      title="Require a change of password"
      action={plan ? `Require ${counted(plan.selected + plan.sharing, 'change')}` : 'Require'}
      disabled={!plan || !reason.trim()}
      run={() => call('requireChange', { on, reason, due, limit: 0 })}
      onDone={(made) => {
        notify({
          text: `${counted(made.selected + made.sharing, 'login')} must be changed by ${formatDay(made.due)}.`,
        });
        onDone?.();
      }}
      onClose={onClose}
    >
      <div className="reason-and-day">
        <TextField
          required
          label="Reason"
          hint="Handouts and reports show it."
          placeholder="Left the firm"
          maxLength={LONGEST_REQUEST_REASON}
          value={reason}
          onChange={setReason}
        />
        <TextField
          required
          label="Deadline"
          hint="It sets the priority."
          type="date"
          min={today}
          value={due}
          onChange={setChosenDay}
        />
      </div>
      <ProblemBanner problem={problem} />
      {plan ? <Plan plan={plan} /> : !problem && <Loading />}
    </CommandDialog>
  );
}

function Plan({ plan }: { plan: RequestPlan }): ReactNode {
  const unlisted = plan.selected + plan.sharing - plan.logins.length;
  return (
    <div className="stack tight">
      <p>
        This covers <strong>{describePlan(plan)}</strong>. The next export shows which were changed.
      </p>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it. */}
      <ul className="divided planned-logins" aria-label="Logins" tabIndex={0}>
        {plan.logins.map(({ series, auditId, row, label, username, sharesPassword }) => (
          <li key={`${auditId} ${row}`} className="row">
            <span className="grow">
              <Lines first={label} second={joined(' · ', [series, username])} />
            </span>
            {sharesPassword && <Badge tone="warning">Same password</Badge>}
          </li>
        ))}
        {unlisted > 0 && <li className="muted">And {formatCount(unlisted)} more.</li>}
      </ul>
      {planCaveats(plan).map((caveat) => (
        <Banner key={caveat} tone="warning">
          {caveat}
        </Banner>
      ))}
    </div>
  );
}
