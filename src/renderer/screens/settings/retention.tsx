import { useState, type ReactNode } from 'react';
import { counted } from '../../../shared/format.ts';
import type { Outcome } from '../../../shared/ipc.ts';
import { notify } from '../../app/toasts.tsx';
import { Button } from '../../components/button.tsx';
import { CommandDialog } from '../../components/dialog.tsx';
import { OptionalSelect } from '../../components/fields.tsx';
import { call } from '../../data/bridge.ts';
import { useQuery } from '../../data/use-query.ts';
import { saveSettings } from './save-settings.ts';

const PERIODS = [30, 90, 180, 365, 730, 1095, 2555];

function periodWords(days: number): string {
  return days % 365 === 0 ? counted(days / 365, 'year') : counted(days, 'day');
}

export function Retention({ days }: { days: number | null }): ReactNode {
  const [proposed, setProposed] = useState<{ days: number; audits: number }>();
  const past = useQuery('pastRetention', days ? { days } : null).data ?? 0;
  const periods = [...new Set(days ? [...PERIODS, days] : PERIODS)].sort((first, second) => first - second);

  async function choose(retentionDays: number | null): Promise<void> {
    if (retentionDays) {
      const audits = await call('pastRetention', { days: retentionDays });
      if (!audits.ok) return notify({ problem: audits.problem });
      if (audits.value > 0) return setProposed({ days: retentionDays, audits: audits.value });
    }
    return saveSettings({ retentionDays });
  }

  async function remove(retentionDays: number): Promise<Outcome<string | null>> {
    const saved = await call('saveSettings', { retentionDays });
    return saved.ok ? call('applyRetention', { confirmed: true }) : saved;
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
        <CommandDialog
          title="Remove older audits?"
          action="Remove them"
          danger
          run={() => remove(proposed.days)}
          onDone={(text) => text && notify({ text, stays: true })}
          onClose={() => setProposed(undefined)}
        >
          <p>
            {counted(proposed.audits, 'audit')} older than {periodWords(proposed.days)} will be removed now,
            for good. Evidence for a period cannot show a removed audit, so save that first if you need it.
          </p>
        </CommandDialog>
      )}
    </>
  );
}
