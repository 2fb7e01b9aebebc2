import type { ReactNode } from 'react';
import { countedEntries, type AuditSummary } from '../../../shared/audits.ts';
import { explainRange } from '../../../shared/exposures.ts';
import { counted, formatUtc } from '../../../shared/format.ts';
import { sourceFacts } from '../../../shared/source-use.ts';
import { VERDICT_WORDS, VERDICTS } from '../../../shared/verdicts.ts';
import { VerdictBadge } from '../../components/badge.tsx';
import { OutgoingList } from '../../components/outgoing-list.tsx';
import { Facts, Panel } from '../../components/page.tsx';
import { ReasonList } from '../../components/reason-list.tsx';
import { SeriesActions } from './series-actions.tsx';

export function About({ audit }: { audit: AuditSummary }): ReactNode {
  const { totals } = audit;
  return (
    <div className="columns top">
      <div className="stack">
        <Panel title="Scope">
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
              Series: <SeriesActions audit={audit} />,
              Started: formatUtc(audit.startedAt),
              Finished: audit.finishedAt && formatUtc(audit.finishedAt),
              'Run by': audit.operator,
              ...Object.fromEntries(sourceFacts(audit)),
              'Date range': explainRange(audit.range),
              'Strength unknown': totals.unscored > 0 && counted(totals.unscored, 'password'),
              'Kept for re-checks':
                audit.kind !== 'cards' && (audit.kept ? 'Yes, sealed under the data key' : 'No'),
              'Audit ID': <code>{audit.id}</code>,
            }}
          />
        </Panel>
        <Panel title="What left this computer">
          <OutgoingList outgoing={audit.sent} none="Nothing was sent." />
        </Panel>
      </div>
      <div className="stack">
        {totals.reasons.length > 0 && (
          <Panel title="Not checked or skipped, and why">
            <ReasonList reasons={totals.reasons} />
          </Panel>
        )}
        <Panel title="What the verdicts mean">
          <dl className="facts">
            {VERDICTS.flatMap((verdict) => [
              <dt key={verdict}>
                <VerdictBadge verdict={verdict} />
              </dt>,
              <dd key={`${verdict} meaning`}>{VERDICT_WORDS[verdict].meaning}</dd>,
            ])}
          </dl>
        </Panel>
      </div>
    </div>
  );
}
