import type { ReactNode } from 'react';
import type { Totals } from '../../../shared/audits.ts';
import {
  FINDING_WORDS,
  FINDINGS,
  VERDICT_WORDS,
  VERDICTS,
  type Finding,
  type ItemKind,
  type Verdict,
} from '../../../shared/verdicts.ts';
import { OptionalSelect } from '../../components/fields.tsx';

export interface ItemFilters {
  search?: string;
  verdict?: Verdict;
  finding?: Finding;
}

const PASSWORD_FINDINGS: Finding[] = ['reused', 'weak', 'similar', 'insecure-url'];

/** The findings that items of these kinds have in the audit. */
export function findingsIn(totals: Totals, kinds: ItemKind[]): Finding[] {
  return FINDINGS.filter(
    (finding) =>
      totals.findings[finding] > 0 &&
      kinds.includes(PASSWORD_FINDINGS.includes(finding) ? 'password' : 'card'),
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
          options={findings.map((finding) => [finding, FINDING_WORDS[finding].name])}
          onChange={(finding) => onChange({ finding })}
        />
      )}
    </>
  );
}
