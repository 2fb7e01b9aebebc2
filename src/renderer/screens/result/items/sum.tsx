import { Fragment, type ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../../../shared/audits.ts';
import { describeRange, explainRange } from '../../../../shared/exposures.ts';
import type { TableView } from '../../../../shared/table.ts';
import type { Verdict } from '../../../../shared/verdicts.ts';
import { Badge, VerdictBadge } from '../../../components/badge.tsx';
import { VerdictBar } from '../../../components/charts/verdict-bar.tsx';
import { Figure } from '../figure.tsx';
import { FindingCounts } from '../finding-counts.tsx';
import { UncheckedNote } from '../unchecked-note.tsx';

const TERMS: Record<'card' | 'email', Verdict[]> = {
  card: ['exposed', 'possible', 'not-found', 'not-checked', 'skipped'],
  email: ['exposed', 'not-found', 'not-checked', 'skipped'],
};

interface Props {
  audit: AuditSummary;
  kind: 'card' | 'email';
  chosen: Verdict | undefined;
  onChoose: (filters: TableView) => void;
}

/** Everything that went in, as the sum of its verdicts. */
export function Sum({ audit, kind, chosen, onChoose }: Props): ReactNode {
  const { totals } = audit;
  const view = auditView(audit);
  const dates = describeRange(audit.range);
  const { many } = ITEM_KIND_WORDS[kind];
  return (
    <section className="card panel" aria-label="Summary">
      <div className="sum">
        <Figure count={view.items} pressed={false} onPress={() => onChoose({})}>
          <Badge bare>
            <span className="capital">{view.items === totals.entries ? 'rows in' : many}</span>
          </Badge>
        </Figure>
        {TERMS[kind].map((verdict, index) => (
          <Fragment key={verdict}>
            <span className="sum-sign">{index === 0 ? ' = ' : ' + '}</span>
            <Figure
              count={totals.items[kind][verdict]}
              pressed={chosen === verdict}
              onPress={() => onChoose(chosen === verdict ? {} : { verdict })}
            >
              <VerdictBadge verdict={verdict} bare />
              {verdict === 'not-found' && dates && <small> {dates}</small>}
            </Figure>
          </Fragment>
        ))}
      </div>
      <VerdictBar label={`All ${many}`} counts={totals.items[kind]} />
      {dates && kind === 'email' && <p className="muted">{explainRange(audit.range)}</p>}
      {view.coincidences && <small>{view.coincidences}</small>}
      <FindingCounts view={view} onChoose={(finding) => onChoose({ finding })} />
      <UncheckedNote view={view} />
    </section>
  );
}
