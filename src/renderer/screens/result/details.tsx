import type { ReactNode } from 'react';
import { countedEntries, type AuditSummary } from '../../../shared/audits.ts';
import { auditView } from '../../../shared/audit-view.ts';
import { explainRange, type AuditExposure } from '../../../shared/exposures.ts';
import { counted, formatCount, formatUtc } from '../../../shared/format.ts';
import { takes } from '../../../shared/kinds.ts';
import { sourceFacts } from '../../../shared/source-use.ts';
import { VERDICT_WORDS, VERDICTS } from '../../../shared/verdicts.ts';
import { VerdictBadge } from '../../components/badge.tsx';
import { Outcomes } from '../../components/charts/outcome.tsx';
import { OutgoingList } from '../../components/outgoing-list.tsx';
import { Facts, Panel } from '../../components/page.tsx';
import { ReasonList } from '../../components/reason-list.tsx';
import type { Query } from '../../data/use-query.ts';
import { CardCharts } from './items/card-charts.tsx';

interface Props {
  audit: AuditSummary;
  exposures: Query<AuditExposure[]>;
}

export function Details({ audit, exposures }: Props): ReactNode {
  const { totals } = audit;
  const { verdicts, findings, coincidences, kinds } = auditView(audit);
  const isOnlyCards = kinds.length === 1 && kinds.includes('card');
  return (
    <>
      <div className="columns top">
        <div className="stack">
          <Panel title="This audit">
            <Facts
              facts={{
                Input: audit.files.map((file, index) => (
                  <p key={index}>
                    {file.name}{' '}
                    <small>
                      {file.formatName}, {countedEntries(file.entries, audit.kind)}
                    </small>
                  </p>
                )),
                Started: formatUtc(audit.startedAt),
                Finished: audit.finishedAt && formatUtc(audit.finishedAt),
                'Run by': audit.operator,
                ...Object.fromEntries(sourceFacts(audit)),
                'Date range': kinds.includes('email') && explainRange(audit.range),
                'Strength unknown': totals.unscored > 0 && counted(totals.unscored, 'password'),
                'Kept for re-checks':
                  takes(audit.kind, 'keep') && (audit.kept ? 'Yes, sealed under the data key' : 'No'),
                'Audit ID': <code>{audit.id}</code>,
              }}
            />
          </Panel>
          <Panel title="What left this computer">
            <OutgoingList outgoing={audit.sent} none="Nothing was sent." />
          </Panel>
        </div>
        <div className="stack">
          <Panel title="Verdicts">
            <Outcomes audit={audit} />
            <dl className="facts">
              {VERDICTS.filter((verdict) => verdicts[verdict] > 0).flatMap((verdict) => [
                <dt key={verdict}>
                  <VerdictBadge verdict={verdict} />
                </dt>,
                <dd key={`${verdict} meaning`}>
                  {VERDICT_WORDS[verdict].meaning} {verdict === 'possible' && coincidences}
                </dd>,
              ])}
            </dl>
            {findings.length > 0 && (
              <small>{findings.map(({ name, count }) => `${name}: ${formatCount(count)}`).join(' · ')}</small>
            )}
          </Panel>
          {totals.reasons.length > 0 && (
            <Panel title="Not checked or skipped, and why">
              <ReasonList reasons={totals.reasons} />
            </Panel>
          )}
        </div>
      </div>
      {isOnlyCards && <CardCharts totals={totals} exposures={exposures} />}
    </>
  );
}
