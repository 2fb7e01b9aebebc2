import { useState, type ReactNode } from 'react';
import { FormDialog } from './dialog.tsx';
import { TextField } from './fields.tsx';

export function RequestLimitField({
  value,
  onChange,
}: {
  value: number | undefined;
  onChange: (limit: number | undefined) => void;
}): ReactNode {
  return (
    <TextField
      label="Limit on requests to the service"
      placeholder="No limit"
      hint="At the limit the audit stops, and you can finish it later."
      maxLength={9}
      value={value?.toString() ?? ''}
      onChange={(text) => onChange(Number(text.replace(/\D/g, '')) || undefined)}
    />
  );
}

interface DialogProps {
  title: string;
  /** The limit of the audit's last run. */
  last: number | undefined;
  onChosen: (limit: number | undefined) => void;
  onClose: () => void;
}

/** An audit that was given a limit does not spend more without asking. */
export function RequestLimitDialog({ title, last, onChosen, onClose }: DialogProps): ReactNode {
  const [limit, setLimit] = useState(last);
  return (
    <FormDialog title={title} action="Continue" onSubmit={() => onChosen(limit)} onClose={onClose}>
      <RequestLimitField value={limit} onChange={setLimit} />
    </FormDialog>
  );
}
