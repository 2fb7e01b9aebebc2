import { ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { isSkipReason, REASON_WORDS } from '../../../shared/reasons.ts';
import { VERDICT_WORDS, VERDICTS } from '../../../shared/verdicts.ts';
import { isAbout, KINDS } from '../../kinds/index.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Cell, Section } from './blocks.ts';
import { heading, joined, note, paragraph, strong, table, verdictBadge, verdictCell, when } from './cells.ts';

export function countsSection(report: Report): Section {
  const { counts, view } = report;
  const reasons = counts.reasons.map(({ kind, reason, count }) => [
    [verdictBadge(isSkipReason(reason) ? 'skipped' : 'not-checked')],
    ITEM_KIND_WORDS[kind].title,
    REASON_WORDS[reason],
    count,
  ]);
  const findings = view.findings.map(({ name, reason, count }) => [[strong(name)], reason, count]);
  return {
    title: 'Every row accounted for',
    blocks: [
      ...verdicts(report),
      ...when(
        reasons.length > 0,
        heading('Why items were not checked or were skipped'),
        table({ Verdict: 18, Kind: 14, Reason: 56, Items: 12 }, reasons),
      ),
      ...when(
        findings.length > 0,
        heading('Findings beside the verdict'),
        table({ Finding: 22, Meaning: 66, Items: 12 }, findings),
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
  const vault = KINDS[audit.kind].hasEntries;
  // Outside a vault a row is an item, so one column says it all.
  const kinds = vault ? view.kinds : [];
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
      isAbout(audit.kind, 'email')
        ? 'The row repeats an address, which is counted at its first row.'
        : 'The row was read, but no result was saved for it.',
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
  const widths = Object.fromEntries(kinds.map((kind) => [ITEM_KIND_WORDS[kind].title, 12]));
  return [
    paragraph(
      joined([
        `The ${counted(counts.entries, 'row')} that this report covers ${counts.entries === 1 ? 'is' : 'are'} counted below.`,
        vault &&
          'A row is an entry, and can hold a password, addresses and a card. It takes the worst verdict of its password and card. An address is counted once, however many entries use it.',
      ]),
    ),
    table({ Verdict: 18, Meaning: 70 - 12 * kinds.length, ...widths, Rows: 12 }, rows),
  ];
}
