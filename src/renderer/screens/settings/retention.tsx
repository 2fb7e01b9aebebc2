import { useState, type ReactNode } from 'react';
import { counted } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { FormDialog } from '../../components/dialog.tsx';
import { OptionalSelect } from '../../components/fields.tsx';
import { call } from '../../data/bridge.ts';
import { refreshQueries, useQuery } from '../../data/use-query.ts';
import { useSaveSettings } from './use-save-settings.ts';

const PERIODS = [30, 90, 180, 365, 730, 1095, 2555];

function periodWords(days: number): string {
  return days % 365 === 0 ? counted(days / 365, 'year') : counted(days, 'day');
}

export function Retention({ days }: { days: number | null }): ReactNode {
  const { notify } = useApp();
  const save = useSaveSettings();
  const [proposed, setProposed] = useState<{ days: number; audits: number }>();
  const [removing, setRemoving] = useState(false);
  const past = useQuery('pastRetention', days ? { days } : null).data ?? 0;
  const periods = [...new Set(days ? [...PERIODS, days] : PERIODS)].sort((first, second) => first - second);

  async function choose(retentionDays: number | null): Promise<void> {
    if (retentionDays) {
      const audits = await call('pastRetention', { days: retentionDays });
      if (!audits.ok) return notify({ problem: audits.problem });
      if (audits.value > 0) return setProposed({ days: retentionDays, audits: audits.value });
    }
    return save({ retentionDays });
  }

  async function remove(retentionDays: number): Promise<void> {
    setRemoving(true);
    const saved = await call('saveSettings', { retentionDays });
    const removed = saved.ok ? await call('applyRetention', { confirmed: true }) : saved;
    await refreshQueries();
    if (!removed.ok) notify({ problem: removed.problem });
    else if (removed.value) notify({ text: removed.value, stays: true });
    setRemoving(false);
    setProposed(undefined);
  }

  return (
    <>
      <div className="pair">
        <OptionalSelect
          label="Keep audits"
          none="Until I delete them"
          value={days?.toString()}
          options={periods.map((period) => [String(period), `For ${periodWords(period)}`])}
          onChange={(chosen) => void choose(chosen ? Number(chosen) : null)}
        />
      </div>
      {past > 0 && (
        <div className="row">
          <span className="muted">{counted(past, 'audit is', 'audits are')} past that period.</span>
          <Button small onPress={() => void choose(days)}>
            Remove now…
          </Button>
        </div>
      )}
      {proposed && (
        <FormDialog
          title="Remove older audits?"
          action="Remove them"
          danger
          pending={removing}
          onSubmit={() => remove(proposed.days)}
          onClose={() => setProposed(undefined)}
        >
          <p>
            {counted(proposed.audits, 'audit')} older than {periodWords(proposed.days)} will be removed now,
            for good. Evidence for a period cannot show a removed audit, so save that first if you need it.
          </p>
        </FormDialog>
      )}
    </>
  );
}
