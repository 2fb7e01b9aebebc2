import { ClipboardCheck, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../../../shared/errors.ts';
import { formatDay } from '../../../../shared/format.ts';
import { wordsFor, type Subject } from '../../../../shared/tasks.ts';
import {
  isLongAcceptance,
  LAPSE_WORDS,
  LONG_ACCEPTANCE,
  type Decision,
  type DecisionInput,
} from '../../../../shared/marks.ts';
import { notify } from '../../../app/toasts.tsx';
import { Badge } from '../../../components/badge.tsx';
import { Button } from '../../../components/button.tsx';
import { DialogButton } from '../../../components/dialog.tsx';
import { Facts } from '../../../components/page.tsx';
import { call } from '../../../data/bridge.ts';
import { refreshQueries } from '../../../data/use-query.ts';
import { DecisionDialog } from './decision-dialog.tsx';

export function DecisionBadge({
  decision,
  subject,
  bare,
}: Pick<Props, 'decision' | 'subject'> & { bare?: boolean }): ReactNode {
  if (!decision) return null;
  const { kind, lapsed } = decision;
  if (lapsed === 'unchanged')
    return (
      <Badge tone="danger" icon={RotateCcw} bare={bare}>
        {wordsFor(subject).status.unchanged}
      </Badge>
    );
  return (
    <Badge tone={lapsed ? 'warning' : 'info'} icon={ClipboardCheck} bare={bare}>
      {wordsFor(subject).decision[kind]}
      {lapsed && ' (lapsed)'}
    </Badge>
  );
}

interface Props {
  /** The audit whose table is shown. */
  auditId: string;
  /** One of its own items, or a task that its file does not hold. */
  on: { items: number[]; tasks?: string[] };
  name: string;
  subject?: Subject;
  decision: Decision | null;
}

export function DecisionBlock({ auditId, on, name, subject, decision }: Props): ReactNode {
  async function record(input: DecisionInput | null): Promise<Problem | undefined> {
    const outcome = await call('decideMany', { id: auditId, on, decision: input });
    void refreshQueries();
    return outcome.ok ? undefined : outcome.problem;
  }

  return (
    <>
      {decision && (
        <div className="decision">
          <p>
            <DecisionBadge decision={decision} subject={subject} />
          </p>
          <Facts
            facts={{
              Reason: decision.reason,
              Owner: decision.owner,
              Approver: decision.approver,
              Ticket: decision.ticket,
              Until: decision.until && formatDay(decision.until),
              Recorded: `${formatDay(decision.decidedAt)} by ${decision.decidedBy}`,
            }}
          />
          {decision.kind === 'fixed' && !decision.lapsed && (
            <small>The item is unchanged in this export.</small>
          )}
          {isLongAcceptance(decision) && <small>{LONG_ACCEPTANCE}.</small>}
          {decision.lapsed && <small>This decision no longer holds: {LAPSE_WORDS[decision.lapsed]}.</small>}
        </div>
      )}
      <div className="row">
        <DialogButton
          small
          dialog={(close) => (
            <DecisionDialog
              name={name}
              about={subject}
              decision={decision}
              onDecide={record}
              onClose={close}
            />
          )}
        >
          {decision ? 'Change the decision…' : 'Record a decision…'}
        </DialogButton>
        {decision && (
          <Button
            small
            variant="quiet"
            onPress={() => void record(null).then((problem) => problem && notify({ problem }))}
          >
            Withdraw
          </Button>
        )}
      </div>
    </>
  );
}
