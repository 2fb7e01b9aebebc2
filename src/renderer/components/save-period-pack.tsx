import { CalendarRange } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { dayOf } from '../../shared/days.ts';
import { PERIOD_FORMATS, type PeriodFormat, type PeriodOptions } from '../../shared/reports.ts';
import { useApp } from '../app/context.ts';
import { call } from '../data/bridge.ts';
import { DialogButton, CommandDialog } from './dialog.tsx';
import { Select, TextField, Toggle, fieldsOf } from './fields.tsx';
import { announceSaved } from './files.ts';
import { ReviewFields } from './review-fields.tsx';

const FORMATS = {
  pack: {
    name: 'Signed evidence pack',
    use: 'For an assessor: the report, every task, each audit’s control results, each series’ latest report and the activity log, in one zip.',
    action: 'Save the pack…',
    command: 'savePeriodPack',
  },
  pdf: {
    name: 'Report alone (PDF)',
    use: 'For a client or a board: what is exposed, what was fixed and what is overdue, in a few pages.',
    action: 'Save the report…',
    command: 'savePeriodReport',
  },
} as const satisfies Record<PeriodFormat, object>;

export function SavePeriodPack(): ReactNode {
  if (!useApp().audits.data?.some(({ demo }) => !demo)) return null;
  return (
    <DialogButton icon={CalendarRange} dialog={(close) => <PeriodDialog onClose={close} />}>
      Evidence for a period…
    </DialogButton>
  );
}

function thisYear(): PeriodOptions {
  const today = dayOf(new Date());
  return { since: `${today.slice(0, 4)}-01-01`, until: today };
}

function PeriodDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { state } = useApp();
  const [options, setOptions] = useState(thisYear);
  const [format, setFormat] = useState<PeriodFormat>('pack');
  const field = fieldsOf(options, setOptions);

  return (
    <CommandDialog
      title="Evidence for a period"
      action={FORMATS[format].action}
      run={() => call(FORMATS[format].command, options)}
      onDone={announceSaved}
      onClose={onClose}
    >
      <p className="muted">
        It covers every series of this workspace. Days are in UTC, and demos are left out.
      </p>
      <div className="field">
        <Select
          label="Save as"
          value={format}
          options={PERIOD_FORMATS.map((option) => [option, FORMATS[option].name])}
          onChange={setFormat}
        />
        <small>
          {FORMATS[format].use}
          {format === 'pack' &&
            state.data?.signerFingerprint === null &&
            ' Its signer cannot be pinned, as the data key is held only in memory.'}
        </small>
      </div>
      <div className="pair">
        <TextField label="First day" type="date" required max={options.until} {...field('since')} />
        <TextField label="Last day" type="date" required max="9999-12-31" {...field('until')} />
      </div>
      <TextField label="Scope, in your words" lines={2} maxLength={2000} {...field('scope')} />
      <Toggle
        label="Pseudonyms in place of names"
        checked={options.pseudonyms ?? false}
        onChange={(pseudonyms) => setOptions({ ...options, pseudonyms })}
      />
      <details className="disclosure">
        <summary>Record a review</summary>
        <div className="stack">
          <ReviewFields options={options} onChange={setOptions} />
        </div>
      </details>
    </CommandDialog>
  );
}
