import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { Finding } from '../../../shared/findings.ts';
import { VERDICT_WORDS, VERDICTS, type ItemKind, type Verdict } from '../../../shared/verdicts.ts';
import { OptionalSelect } from '../../components/fields.tsx';

export interface ItemFilters {
  search?: string;
  verdict?: Verdict;
  finding?: Finding;
}

interface Props {
  audit: AuditSummary;
  kinds: ItemKind[];
  filters: ItemFilters;
  onChange: (change: ItemFilters) => void;
}

/** Offers only the verdicts and findings that occur. */
export function VerdictFilters({ audit, kinds, filters, onChange }: Props): ReactNode {
  const verdicts = VERDICTS.filter(
    (verdict) => verdict === filters.verdict || kinds.some((kind) => audit.totals.items[kind][verdict] > 0),
  );
  const findings = auditView(audit).findings.filter(({ kind }) => kinds.includes(kind));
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
          options={findings.map(({ finding, name }) => [finding, name])}
          onChange={(finding) => onChange({ finding })}
        />
      )}
    </>
  );
}
