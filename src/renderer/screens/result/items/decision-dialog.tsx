import { useState, type ReactNode } from 'react';
import type { Problem } from '../../../../shared/errors.ts';
import type { Item } from '../../../../shared/items.ts';
import {
  DECISION_KINDS,
  DECISION_WORDS,
  type DecisionInput,
  type DecisionKind,
} from '../../../../shared/marks.ts';
import { FormDialog } from '../../../components/dialog.tsx';
import { Segments, TextField } from '../../../components/fields.tsx';

interface Props {
  item: Item;
  pending: boolean;
  problem: Problem | undefined;
  onDecide: (decision: DecisionInput) => void;
  onClose: () => void;
}

export function DecisionDialog({ item: { label, decision }, onDecide, ...dialog }: Props): ReactNode {
  const [kind, setKind] = useState<DecisionKind>(decision?.kind ?? 'fixed');
  const [owner, setOwner] = useState(decision?.owner ?? '');
  const [reason, setReason] = useState(decision?.reason ?? '');
  const [until, setUntil] = useState(decision?.until ?? '');
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const accepted = kind === 'accepted';
  return (
    <FormDialog
      title="Record a decision"
      action="Record"
      onSubmit={() => onDecide({ kind, owner: owner.trim(), reason: reason.trim(), until: until || null })}
      {...dialog}
    >
      <p className="muted">
        For <strong>{label}</strong>. It carries to later audits until it ends or the item changes. The
        verdict stays, and reports list the decision.
      </p>
      <Segments
        label="Decision"
        value={kind}
        onChange={setKind}
        options={DECISION_KINDS.map((option) => [option, DECISION_WORDS[option]])}
      />
      <TextField
        label="Reason"
        hint={
          accepted
            ? 'An accepted risk needs a reason, an owner and an end date.'
            : 'This is stored, so leave passwords and card numbers out.'
        }
        lines={3}
        required={accepted}
        maxLength={1000}
        value={reason}
        onChange={setReason}
      />
      <div className="pair">
        <TextField label="Owner" required={accepted} maxLength={200} value={owner} onChange={setOwner} />
        <TextField
          label="End date"
          type="date"
          required={accepted}
          min={today}
          max="9999-12-31"
          value={until}
          onChange={setUntil}
        />
      </div>
    </FormDialog>
  );
}
