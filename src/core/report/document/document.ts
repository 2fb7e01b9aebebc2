import type { AuditSummary } from '../../../shared/audits.ts';
import { formatUtc } from '../../../shared/format.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import type { Report } from '../model/report.ts';
import { LISTED } from '../model/survey.ts';
import type { ReportDocument } from './blocks.ts';
import { joined, when } from './cells.ts';
import { changeSection } from './changes.ts';
import { controlsSection } from './controls.ts';
import { countsSection } from './counts.ts';
import { decisionsSection, reviewSection } from './decisions.ts';
import { domainsSection, exposuresSection } from './exposures.ts';
import { findingsSection, uncheckedSection } from './findings.ts';
import { limitsSection, methodSection, scopeSection } from './scope.ts';
import { summary } from './summary.ts';

const TITLES: Record<AuditKind, string> = {
  vault: 'Password vault audit',
  cards: 'Payment card audit',
  emails: 'Email address audit',
};

const SECTIONS = [
  findingsSection,
  uncheckedSection,
  controlsSection,
  changeSection,
  decisionsSection,
  exposuresSection,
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
    writtenAt: report.generatedAt,
    organisation: report.organisation,
    marking: report.marking,
    byline: [
      ['Audit', audit.name],
      ['Started', formatUtc(audit.startedAt)],
      [
        'Status',
        joined([audit.status === 'complete' ? 'Complete' : 'Incomplete', audit.demo && 'demo'], ', '),
      ],
      report.preparer ? ['Prepared by', report.preparer] : ['Run by', audit.operator],
    ],
    marks: marks(audit),
    footer: joined(
      [
        `Exposure Audit ${report.appVersion}`,
        `Audit ${audit.id}`,
        `Written ${formatUtc(report.generatedAt)}`,
        report.filter && 'Part of the audit',
        report.onlyNewText && 'Lists only what is new',
        report.pseudonyms && 'Pseudonyms',
      ],
      ' · ',
    ),
    summary: summary(report),
    sections: SECTIONS.map((section) => section(report, listed)).filter(({ blocks }) => blocks.length > 0),
  };
}

export function marks({ demo, status }: AuditSummary): ReportDocument['marks'] {
  type Mark = ReportDocument['marks'][number];
  return [
    ...when<Mark>(demo, { word: 'DEMO', text: 'Invented answers. Not evidence.', tone: 'accent' }),
    ...when<Mark>(status === 'incomplete', {
      word: 'INCOMPLETE',
      text: 'There may be more matches than are shown.',
      tone: 'not-checked',
    }),
  ];
}
