import type { Skippable } from '../../../shared/audits.ts';
import { explainRange } from '../../../shared/exposures.ts';
import { counted, formatUtc, listed } from '../../../shared/format.ts';
import { describeOutgoing } from '../../../shared/outgoing.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { sourceFacts } from '../../../shared/source-use.ts';
import { isLeftOut } from '../../import/left-out.ts';
import { limits, method } from '../model/method.ts';
import type { Report } from '../model/report.ts';
import { describeExtent } from '../model/words.ts';
import type { ReportBlock, Cell, Section } from './blocks.ts';
import { heading, joined, muted, note, paragraph, paragraphs, strong, table, when } from './cells.ts';

const LEFT_OUT: Record<Skippable, string> = {
  emails: 'addresses',
  cards: 'cards',
  'short-cards': 'cards of under 16 digits',
};

export function scopeSection(report: Report): Section {
  const { audit } = report;
  const files = audit.files.map((file) => [
    [
      strong(file.name),
      muted(joined([file.formatName, counted(file.bytes, 'byte'), !file.plaintext && 'encrypted'], ' · ')),
    ],
    file.fingerprint,
    file.entries,
  ]);
  return {
    title: 'Scope and sources',
    blocks: [
      { type: 'facts', facts: facts(report).filter(([, value]) => value !== '') },
      heading('Input'),
      table({ File: 52, 'Keyed fingerprint': 36, Rows: 12 }, files),
      note(
        'A fingerprint identifies the file only to the holder of the data key, since a plain digest could give its secrets away.',
      ),
      ...when<ReportBlock>(audit.notices.length > 0, heading('Notices from the audit'), {
        type: 'list',
        items: audit.notices.map(({ text }) => text),
      }),
    ],
  };
}

function facts(report: Report): [string, Cell][] {
  const { audit } = report;
  const stopped = audit.stopReason && REASON_WORDS[audit.stopReason];
  return [
    ['Organisation', report.organisation || 'Not stated'],
    ['Prepared by', report.preparer || 'Not stated'],
    ['Scope', report.scope && paragraphs(report.scope)],
    [
      'Covers',
      report.filterText
        ? `${report.filterText}. Counts, controls and findings are for those entries alone.`
        : `Every row of the input${audit.notices.some(isLeftOut) ? ', except those that the notices name as left out' : ''}`,
    ],
    [
      'Left out by choice',
      audit.skip.length > 0 ? `Look-ups of ${listed(audit.skip.map((kind) => LEFT_OUT[kind]))}` : '',
    ],
    ['Date range', explainRange(audit.range)],
    ['Names', report.pseudonyms ? 'Replaced by pseudonyms. Row numbers lead back to the input.' : ''],
    ['Audit', `${audit.name} (ID ${audit.id})`],
    ['Series', audit.series],
    ['Extent', describeExtent(audit)],
    ['Run by', audit.operator],
    ['Started', formatUtc(audit.startedAt)],
    [
      'Finished',
      audit.status === 'complete' && audit.finishedAt
        ? formatUtc(audit.finishedAt)
        : joined(['Not finished.', stopped]),
    ],
    ...sourceFacts(audit),
    ['Software', `Exposure Audit ${audit.appVersion}`],
    ['Report written', `${formatUtc(report.generatedAt)}, by version ${report.appVersion}`],
  ];
}

export function methodSection(report: Report): Section {
  const sent = describeOutgoing(report.audit.sent).map(({ name, detail, count }) => [
    [strong(name)],
    detail,
    count,
  ]);
  return {
    title: 'Method',
    blocks: [
      { type: 'list', items: method(report) },
      heading('What left the machine'),
      sent.length > 0
        ? table({ Kind: 22, 'What it is': 66, Sent: 12 }, sent)
        : paragraph('Nothing was sent.'),
      ...when(sent.length > 0 && report.filter, note('These counts are for the whole audit.')),
    ],
  };
}

export function limitsSection(report: Report): Section {
  return { title: 'Limits', blocks: [{ type: 'list', items: limits(report) }] };
}
