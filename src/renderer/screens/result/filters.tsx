import type { ReactNode } from 'react';
import type { Totals } from '../../../shared/audits.ts';
import { FINDING_TYPES, FINDINGS, type Finding } from '../../../shared/findings.ts';
import { VERDICT_WORDS, VERDICTS, type ItemKind, type Verdict } from '../../../shared/verdicts.ts';
import { OptionalSelect } from '../../components/fields.tsx';

export interface ItemFilters {
  search?: string;
  verdict?: Verdict;
  finding?: Finding;
}

/** The findings that items of these kinds have in the audit. */
export function findingsIn(totals: Totals, kinds: ItemKind[]): Finding[] {
  return FINDINGS.filter(
    (finding) => totals.findings[finding] > 0 && kinds.includes(FINDING_TYPES[finding].kind),
  );
}

interface Props {
  totals: Totals;
  kinds: ItemKind[];
  filters: ItemFilters;
  onChange: (change: ItemFilters) => void;
}

/** Offers only the verdicts and findings that occur. */
export function VerdictFilters({ totals, kinds, filters, onChange }: Props): ReactNode {
  const verdicts = VERDICTS.filter(
    (verdict) => verdict === filters.verdict || kinds.some((kind) => totals.items[kind][verdict] > 0),
  );
  const findings = findingsIn(totals, kinds);
  return (
    <>
      <OptionalSelect
        compact
        label="Verdict"
        none="Any verdict"
        value={filters.verdict}
        options={verdicts.map((verdict) => [verdict, VERDICT_WORDS[verdict].name])}
        onChange={(verdict) => onChange({ verdict })}
      />
      {findings.length > 0 && (
        <OptionalSelect
          compact
          label="Finding"
          none="Any finding"
          value={filters.finding}
          options={findings.map((finding) => [finding, FINDING_TYPES[finding].name])}
          onChange={(finding) => onChange({ finding })}
        />
      )}
    </>
  );
}
