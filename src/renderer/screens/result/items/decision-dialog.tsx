import { useState, type ReactNode } from 'react';
import { dayOf } from '../../../../shared/days.ts';
import type { Problem } from '../../../../shared/errors.ts';
import {
  DECISION_KINDS,
  isLongAcceptance,
  LONG_ACCEPTANCE,
  type Decision,
  type DecisionInput,
  type DecisionKind,
} from '../../../../shared/marks.ts';
import { wordsFor, type Subject } from '../../../../shared/tasks.ts';
import type { AuditKind } from '../../../../shared/verdicts.ts';
import { FormDialog } from '../../../components/dialog.tsx';
import { Segments, TextField, fieldsOf } from '../../../components/fields.tsx';
import { OwnerField } from '../../../components/owner-field.tsx';

interface Props {
  /** Of the row or rows. */
  name: string;
  about?: Subject | AuditKind;
  decision: Decision | null;
  /** The dialog closes unless it gives a problem. */
  onDecide: (decision: DecisionInput) => Promise<Problem | undefined>;
  onClose: () => void;
}

const STORED = 'This is stored, so leave passwords and card numbers out.';

export function DecisionDialog({ name, about, decision, onDecide, onClose }: Props): ReactNode {
  const words = wordsFor(about).decision;
  const [kind, setKind] = useState<DecisionKind>(decision?.kind ?? 'fixed');
  const { owner = '', reason = '', until, approver = '', ticket = '' } = decision ?? {};
  const [typed, setTyped] = useState({ owner, reason, until: until ?? '', approver, ticket });
  const field = fieldsOf(typed, setTyped);
  const [today] = useState(() => dayOf(new Date()));
  const accepted = kind === 'accepted';
  const hints: Partial<Record<DecisionKind, string>> = {
    fixed: `The item is unchanged in this export, so say how it was fixed. If it has been changed since, choose “${words.done}”.`,
    accepted: 'An accepted risk needs a reason, an owner and an end date.',
  };

  async function submit(): Promise<Problem | void> {
    return (await onDecide({ ...typed, kind, until: typed.until || null })) ?? onClose();
  }

  return (
    <FormDialog title="Record a decision" action="Record" onSubmit={submit} onClose={onClose}>
      <p className="muted">
        For <strong>{name}</strong>. It carries to later audits until it ends or the item changes, but “
        {words.done}” only until the next export. The verdict stays, and reports list the decision.
      </p>
      <Segments
        label="Decision"
        value={kind}
        onChange={setKind}
        options={DECISION_KINDS.map((option) => [option, words[option]])}
      />
      <TextField
        label="Reason"
        hint={hints[kind] ?? STORED}
        lines={3}
        required={accepted || kind === 'fixed'}
        maxLength={1000}
        {...field('reason')}
      />
      <div className="pair">
        <OwnerField required={accepted} {...field('owner')} />
        <TextField
          label="End date"
          hint={
            isLongAcceptance({ kind, until: typed.until, decidedAt: today })
              ? `${LONG_ACCEPTANCE}, which reports point out.`
              : undefined
          }
          type="date"
          required={accepted}
          min={today}
          max="9999-12-31"
          {...field('until')}
        />
      </div>
      <div className="pair">
        <TextField label="Approver (optional)" maxLength={200} {...field('approver')} />
        <TextField label="Ticket (optional)" maxLength={200} {...field('ticket')} />
      </div>
    </FormDialog>
  );
}
