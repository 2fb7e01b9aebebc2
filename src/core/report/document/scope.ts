import type { AuditFile } from '../../../shared/audits.ts';
import { explainRange } from '../../../shared/exposures.ts';
import { counted, formatCount, formatUtc, listed, joined, sentences } from '../../../shared/format.ts';
import type { Skippable } from '../../../shared/kinds.ts';
import { describeOutgoing } from '../../../shared/outgoing.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { sourceFacts } from '../../../shared/source-use.ts';
import { isLeftOut } from '../../import/left-out.ts';
import { limits, method } from '../model/method.ts';
import type { Report } from '../model/report.ts';
import { describeExtent } from '../model/words.ts';
import type { Cell, Section, Text } from './blocks.ts';
import { bounded, heading, muted, paragraphs } from './cells.ts';

const LEFT_OUT: Record<Skippable, string> = {
  emails: 'addresses',
  cards: 'cards',
  'short-cards': 'cards of under 16 digits',
};

export function scopeSection(report: Report): Section {
  const stated = facts(report).filter(([, value]) => typeof value === 'number' || value.length > 0);
  return { title: 'Scope and sources', blocks: [{ type: 'facts', facts: stated }] };
}

/** A vault that was read through its program has no file to describe. Its `formatName` has the version and the last sync. */
function inputLines({ name, formatName, entries, bytes, plaintext, fingerprint, live }: AuditFile): Text[] {
  const parts = [bounded(name), formatName, counted(entries, 'row')];
  if (live) return [{ text: joined(' · ', [...parts, live.cached && 'its cached copy, read with no sync']) }];
  return [
    { text: joined(' · ', [...parts, counted(bytes, 'byte'), !plaintext && 'encrypted']) },
    muted(`Fingerprint, which only the holder of the data key can check: ${fingerprint}`),
  ];
}

function facts(report: Report): [string, Cell][] {
  const { audit } = report;
  const stopped = audit.stopReason && REASON_WORDS[audit.stopReason];
  const finished =
    audit.status === 'complete' && audit.finishedAt
      ? `Finished ${formatUtc(audit.finishedAt)}.`
      : sentences(['Not finished.', stopped]);
  const files = audit.files.flatMap(inputLines);
  const sent = describeOutgoing(audit.sent).map(({ name, count }) => `${name}: ${formatCount(count)}.`);
  return [
    ['Organisation', report.organisation || report.workspace],
    ['Prepared by', report.preparer],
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
    ['Series', audit.series],
    [
      'Audit',
      `${audit.name} (ID ${audit.id}), run by ${audit.operator} with Exposure Audit ${audit.appVersion}`,
    ],
    ['Extent', describeExtent(audit)],
    ['Time', `Started ${formatUtc(audit.startedAt)}. ${finished}`],
    ['Input', files],
    ['Notices', audit.notices.map(({ text }) => ({ text }))],
    ...sourceFacts(audit),
    [
      'What left the machine',
      sent.length > 0
        ? sentences([...sent, report.filter && 'These are for the whole audit.'])
        : 'Nothing was sent.',
    ],
  ];
}

export function methodSection(report: Report): Section {
  return {
    title: 'Method and limits',
    blocks: [
      { type: 'list', items: method(report) },
      heading('Limits'),
      { type: 'list', items: limits(report) },
    ],
  };
}
