import { ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { CHANGE_WORDS, listChanges, type Change, type ChangeKind } from '../../../shared/changes.ts';
import { formatCount, formatUtc, joined, sentences } from '../../../shared/format.ts';
import type { ReportComparison } from '../model/history.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Cell, Limits, Section, Tone } from './blocks.ts';
import { muted, paragraph, remainder, strong, table, when } from './cells.ts';

const TREND_POINTS = 12;
const CHANGE_TONES: Record<ChangeKind, Tone> = {
  new: 'exposed',
  open: 'dictionary',
  unknown: 'not-checked',
  fixed: 'not-found',
  gone: 'skipped',
};

export function changeSection(report: Report, { others }: Limits): Section {
  return {
    title: 'Change over time',
    blocks: [...(report.comparison ? compared(report.comparison, others) : []), ...trend(report)],
  };
}

function compared(
  { oldId, oldStartedAt, caveats, changes, demo }: ReportComparison,
  listed: number,
): ReportBlock[] {
  // What is still open is in the findings already, and would crowd out what did change.
  const changed = listChanges(changes).filter(({ change }) => change !== 'open');
  const rows = changed.slice(0, listed).map(changeRow);
  return [
    paragraph(
      sentences([
        `Compared item by item with audit ${oldId}, started ${formatUtc(oldStartedAt)}.`,
        demo && 'At least one of the two is a demo, so this comparison is not evidence.',
        ...caveats,
        rows.length === 0 && 'Nothing is new, fixed or gone.',
      ]),
    ),
    ...when(
      rows.length > 0,
      table({ Item: 24, Where: 18, Change: 21, Why: 37 }, rows),
      ...remainder(rows.length, changed.length, 'The JSON report'),
    ),
  ];
}

function changeRow({ label, kind, change, why, before, after }: Change): Cell[] {
  const row = after ? `row ${after.row}` : before && `earlier row ${before.row}`;
  return [
    [strong(label)],
    [muted(joined(' · ', [ITEM_KIND_WORDS[kind].one, row]))],
    [{ text: CHANGE_WORDS[change], tone: CHANGE_TONES[change] }],
    why,
  ];
}

function trend(report: Report): ReportBlock[] {
  const points = report.trend.slice(-TREND_POINTS);
  const bars = points.map(({ startedAt, complete, items, matched, notChecked }) => ({
    label: formatUtc(startedAt),
    note: joined(', ', [
      `${formatCount(matched)} of ${formatCount(items)} matched`,
      !complete && 'incomplete',
    ]),
    parts: [
      { name: 'Matched', value: matched, tone: 'exposed' as const },
      { name: 'Not checked', value: notChecked, tone: 'not-checked' as const },
      { name: 'Others', value: items - matched - notChecked, tone: 'skipped' as const },
    ],
  }));
  const title =
    points.length < report.trend.length
      ? `The last ${points.length} audits of this series`
      : 'Audits of this series';
  return when<ReportBlock>(points.length > 1, {
    type: 'charts',
    charts: [{ title: `${title}, without skipped items`, legend: true, bars }],
  });
}
