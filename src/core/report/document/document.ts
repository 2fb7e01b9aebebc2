import type { AuditSummary } from '../../../shared/audits.ts';
import { formatUtc, joined } from '../../../shared/format.ts';
import { WITHHELD } from '../../scrub.ts';
import { REPORT_KINDS } from '../kinds.ts';
import type { Letterhead, Report } from '../model/report.ts';
import { extentWords } from '../model/words.ts';
import { LIMITS, type Limits, type ReportDocument, type Warning } from './blocks.ts';
import { when } from './cells.ts';
import { changeSection } from './changes.ts';
import { controlsSection } from './controls.ts';
import { countsSection } from './counts.ts';
import { decisionsSection, reviewSection } from './decisions.ts';
import { domainsSection, exposuresSection } from './exposures.ts';
import { earlierSection, findingsSection, uncheckedSection } from './findings.ts';
import { requestsSection } from './requests.ts';
import { methodSection, scopeSection } from './scope.ts';
import { suggestionsSection } from './suggestions.ts';
import { summary } from './summary.ts';

const SECTIONS = [
  controlsSection,
  findingsSection,
  earlierSection,
  requestsSection,
  uncheckedSection,
  changeSection,
  decisionsSection,
  exposuresSection,
  suggestionsSection,
  domainsSection,
  countsSection,
  reviewSection,
  scopeSection,
  methodSection,
];

export function documentOf(report: Report, limits: Limits = LIMITS.pdf): ReportDocument {
  const { audit } = report;
  return {
    title: REPORT_KINDS[audit.kind].title,
    reference: audit.id,
    ...fromLetterhead(report, `Audit ${audit.id}`, [
      report.filter && 'Part of the audit',
      report.onlyNewText && 'Lists only what is new',
      report.pseudonyms && 'Pseudonyms',
    ]),
    byline: [
      audit.series === WITHHELD ? ['Audit', audit.id] : ['Series', audit.series],
      ['Audited', formatUtc(audit.startedAt)],
      [
        'Status',
        joined(', ', [audit.status === 'complete' ? 'Complete' : 'Incomplete', audit.demo && 'demo']),
      ],
      ...when<[string, string]>(report.preparer, ['Prepared by', report.preparer]),
    ],
    warnings: warningsOf(audit),
    summary: summary(report),
    sections: SECTIONS.map((section) => section(report, limits)).filter(({ blocks }) => blocks.length > 0),
  };
}

/** The footer names the `subject`, and ends with those of the `notes` that are set. */
export function fromLetterhead(
  { generatedAt, appVersion, organisation, workspace, marking }: Letterhead,
  subject: string,
  notes: Parameters<typeof joined>[1] = [],
): Pick<ReportDocument, 'writtenAt' | 'organisation' | 'marking' | 'footer'> {
  const footer = [`Exposure Audit ${appVersion}`, subject, `Written ${formatUtc(generatedAt)}`, ...notes];
  return {
    writtenAt: generatedAt,
    organisation: organisation || workspace,
    marking,
    footer: joined(' · ', footer),
  };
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
