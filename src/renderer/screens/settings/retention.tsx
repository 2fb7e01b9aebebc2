import { useState, type ReactNode } from 'react';
import { daysSince } from '../../../shared/days.ts';
import { counted } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { FormDialog } from '../../components/dialog.tsx';
import { OptionalSelect } from '../../components/fields.tsx';
import { useSaveSettings } from './use-save-settings.ts';

const PERIODS = [30, 90, 180, 365, 730, 1095, 2555];

function periodWords(days: number): string {
  return days % 365 === 0 ? counted(days / 365, 'year') : counted(days, 'day');
}

export function Retention({ days }: { days: number | null }): ReactNode {
  const audits = useApp().audits.data ?? [];
  const save = useSaveSettings();
  const [proposed, setProposed] = useState<number>();
  const olderThan = (limit: number): number =>
    audits.filter((audit) => daysSince(audit.startedAt) >= limit).length;
  const periods = [...new Set(days ? [...PERIODS, days] : PERIODS)].sort((first, second) => first - second);

  function choose(retentionDays: number | null): void {
    if (retentionDays && olderThan(retentionDays) > 0) setProposed(retentionDays);
    else void save({ retentionDays });
  }

  return (
    <div className="pair">
      <OptionalSelect
        label="Keep audits"
        none="Until I delete them"
        value={days?.toString()}
        options={periods.map((period) => [String(period), `For ${periodWords(period)}`])}
        onChange={(chosen) => choose(chosen ? Number(chosen) : null)}
      />
      {proposed && (
        <FormDialog
          title="Remove older audits?"
          action="Remove them"
          danger
          onSubmit={() => save({ retentionDays: proposed }).then(() => setProposed(undefined))}
          onClose={() => setProposed(undefined)}
        >
          <p>
            {counted(olderThan(proposed), 'audit')} older than {periodWords(proposed)} will be removed now,
            for good. Evidence for a period cannot show a removed audit, so save that first if you need it.
          </p>
        </FormDialog>
      )}
    </div>
  );
}
