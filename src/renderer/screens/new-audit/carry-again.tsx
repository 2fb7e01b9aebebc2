import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { ColumnChoice } from '../../../shared/columns.ts';
import { listed } from '../../../shared/format.ts';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { carriableColumns } from './column-picker.tsx';

interface Props {
  previous: AuditSummary;
  choice: ColumnChoice;
  onCarry: (positions: number[]) => void;
}

/** Offers the columns that the series' last audit carried. They are personal data, so they are never stored unasked. */
export function CarryAgain({ previous, choice, onCarry }: Props): ReactNode {
  const carriable = carriableColumns(choice);
  const same = (previous.carry ?? []).flatMap(
    (name) => carriable.find(({ header }) => header?.toLowerCase() === name.toLowerCase()) ?? [],
  );
  if (same.length === 0) return null;
  return (
    <Banner
      tone="info"
      actions={
        <Button small onPress={() => onCarry(same.map(({ position }) => position))}>
          Carry the same columns
        </Button>
      }
    >
      The last audit of “{previous.series}” carried {listed(same.map(({ header = '' }) => header))} into its
      results.
    </Banner>
  );
}
