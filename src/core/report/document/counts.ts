import { ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { counted, formatCount, sentences } from '../../../shared/format.ts';
import { isSkipReason, REASON_WORDS } from '../../../shared/reasons.ts';
import { VERDICT_WORDS, VERDICTS } from '../../../shared/verdicts.ts';
import { REPORT_KINDS } from '../kinds.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Cell, Section } from './blocks.ts';
import { note, paragraph, strong, table, verdictBadge, verdictCell, when } from './cells.ts';

export function countsSection(report: Report): Section {
  const { counts } = report;
  const reasons = counts.reasons.map(({ kind, reason, count }) => [
    [verdictBadge(isSkipReason(reason) ? 'skipped' : 'not-checked')],
    REASON_WORDS[reason],
    ITEM_KIND_WORDS[kind].title,
    count,
  ]);
  return {
    title: 'Every row accounted for',
    blocks: [
      ...verdicts(report),
      ...when(
        reasons.length > 0,
        table({ Verdict: 16, 'Why items have it': 60, Kind: 14, Items: 10 }, reasons),
      ),
      ...when(
        counts.unscored > 0,
        note(
          `The audit stopped before the strength of ${counted(counts.unscored, 'password')} was estimated.`,
        ),
      ),
    ],
  };
}

function verdicts({ audit, counts, view }: Report): ReportBlock[] {
  const words = REPORT_KINDS[audit.kind];
  // Where a row is an item, one column says it all.
  const kinds = words.rows ? view.kinds : [];
  const shown = VERDICTS.filter(
    (verdict) => view.verdicts[verdict] > 0 || (verdict !== 'dictionary' && verdict !== 'possible'),
  );
  const rangeKind = view.kinds.includes('email') ? 'email' : 'card';
  const rows: Cell[][] = [
    ...shown.map((verdict) => [
      verdictCell(audit, rangeKind, verdict),
      VERDICT_WORDS[verdict].meaning,
      ...kinds.map((kind) => counts.items[kind][verdict]),
      counts.rows[verdict],
    ]),
    ...when<Cell[]>(counts.repeatedRows > 0, [
      'No item of its own',
      words.rowWithoutItem,
      ...kinds.map(() => ''),
      counts.repeatedRows,
    ]),
    [
      [strong('Total')],
      '',
      ...[...kinds.map((kind) => view.byKind[kind]), counts.entries].map((total) => [
        strong(formatCount(total)),
      ]),
    ],
  ];
  const widths = Object.fromEntries(kinds.map((kind) => [ITEM_KIND_WORDS[kind].title, 10.5]));
  return [
    paragraph(
      sentences([
        `The ${counted(counts.entries, 'row')} that this report covers ${counts.entries === 1 ? 'is' : 'are'} counted below.`,
        words.rows,
      ]),
    ),
    table({ Verdict: 16, Meaning: 74 - 10.5 * kinds.length, ...widths, Rows: 10 }, rows),
  ];
}
