import type { AuditSummary } from '../../../shared/audits.ts';
import { formatUtc } from '../../../shared/format.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import type { Letterhead, Report } from '../model/report.ts';
import { LISTED } from '../model/summarise.ts';
import { extentWords } from '../model/words.ts';
import type { ReportDocument, Warning } from './blocks.ts';
import { joined, when } from './cells.ts';
import { changeSection } from './changes.ts';
import { controlsSection } from './controls.ts';
import { countsSection } from './counts.ts';
import { decisionsSection, reviewSection } from './decisions.ts';
import { earlierSection } from './earlier-tasks.ts';
import { domainsSection, exposuresSection } from './exposures.ts';
import { findingsSection, uncheckedSection } from './findings.ts';
import { requestsSection } from './requests.ts';
import { limitsSection, methodSection, scopeSection } from './scope.ts';
import { suggestionsSection } from './suggestions.ts';
import { summary } from './summary.ts';

const TITLES: Record<AuditKind, string> = {
  vault: 'Password vault audit',
  cards: 'Payment card audit',
  emails: 'Email address audit',
};

const SECTIONS = [
  findingsSection,
  earlierSection,
  requestsSection,
  uncheckedSection,
  controlsSection,
  changeSection,
  decisionsSection,
  exposuresSection,
  suggestionsSection,
  domainsSection,
  countsSection,
  reviewSection,
  scopeSection,
  methodSection,
  limitsSection,
];

/** `listed` is the most rows of changes, exposures or domains. */
export function documentOf(report: Report, listed = LISTED): ReportDocument {
  const { audit } = report;
  return {
    title: TITLES[audit.kind],
    reference: audit.id,
    ...fromLetterhead(report, `Audit ${audit.id}`, [
      report.filter && 'Part of the audit',
      report.onlyNewText && 'Lists only what is new',
      report.pseudonyms && 'Pseudonyms',
    ]),
    byline: [
      ['Audit', audit.name],
      ['Started', formatUtc(audit.startedAt)],
      [
        'Status',
        joined([audit.status === 'complete' ? 'Complete' : 'Incomplete', audit.demo && 'demo'], ', '),
      ],
      report.preparer ? ['Prepared by', report.preparer] : ['Run by', audit.operator],
    ],
    warnings: warningsOf(audit),
    summary: summary(report),
    sections: SECTIONS.map((section) => section(report, listed)).filter(({ blocks }) => blocks.length > 0),
  };
}

/** The footer names the `subject`, and ends with those of the `notes` that are set. */
export function fromLetterhead(
  { generatedAt, appVersion, organisation, marking }: Letterhead,
  subject: string,
  notes: Parameters<typeof joined>[0] = [],
): Pick<ReportDocument, 'writtenAt' | 'organisation' | 'marking' | 'footer'> {
  const footer = [`Exposure Audit ${appVersion}`, subject, `Written ${formatUtc(generatedAt)}`, ...notes];
  return { writtenAt: generatedAt, organisation, marking, footer: joined(footer, ' · ') };
}

export function warningsOf(audit: AuditSummary): Warning[] {
  const { demo, status } = audit;
  const extent = extentWords(audit);
  return [
    ...when<Warning>(demo, { word: 'DEMO', text: 'Invented answers. Not evidence.', tone: 'accent' }),
    ...when<Warning>(status === 'incomplete', {
      word: 'INCOMPLETE',
      text: 'There may be more matches than are shown.',
      tone: 'not-checked',
    }),
    ...(extent ? [{ ...extent, tone: 'possible' as const }] : []),
  ];
}
