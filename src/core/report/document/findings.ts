import { exposureNames } from '../../../shared/exposures.ts';
import { findingNames } from '../../../shared/findings.ts';
import { andMore, counted, joined, sentences } from '../../../shared/format.ts';
import type { Item } from '../../../shared/items.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { isOwnRow, type RankedRow } from '../../../shared/table.ts';
import { isOpenStatus, isOutstanding } from '../../../shared/tasks.ts';
import { sum } from '../../../shared/totals.ts';
import { isMatch, VERDICT_WORDS } from '../../../shared/verdicts.ts';
import { REPORT_KINDS } from '../kinds.ts';
import { adviceFor } from '../model/advice.ts';
import type { Report } from '../model/report.ts';
import { listedTableRows, otherTasks } from '../model/selection.ts';
import { describeEarlierFind } from '../model/words.ts';
import type { ReportBlock, Cell, Limits, Section, Text } from './blocks.ts';
import {
  heading,
  itemCell,
  muted,
  note,
  paragraph,
  remainder,
  rowCell,
  strong,
  table,
  when,
} from './cells.ts';
import { entryCell, foundCell, taskTable, toDoCells, describeRemedies } from './tasks.ts';

/** The worst come first, so those are the ones that a short list keeps. */
function shortList<Row>(
  all: Row[],
  most: number,
  cellsOf: (row: Row) => Cell[],
  where?: string,
): ReportBlock[] {
  return [taskTable(all.slice(0, most).map(cellsOf)), ...remainder(most, all.length, where)];
}

export function findingsSection(report: Report, { tasks }: Limits): Section {
  const { onlyNewText, unchecked } = report;
  const lists = [
    ...fileTask(report),
    ...entries(report, tasks),
    ...matches(report, tasks),
    ...flagged(report),
  ];
  const nothing =
    unchecked.total > 0
      ? 'Nothing was found among the items that could be checked.'
      : 'This audit has no match and no finding to list.';
  return {
    title: 'Findings',
    listsItems: true,
    blocks: [
      ...when(onlyNewText, paragraph(onlyNewText)),
      ...(lists.length > 0 ? lists : [paragraph(onlyNewText ? 'No match or finding is new.' : nothing)]),
    ],
  };
}

function fileTask(report: Report): ReportBlock[] {
  const rows = otherTasks(report)
    .filter(({ subject }) => subject === 'file')
    .map((row) => [[strong(row.title)], row.why.join(' '), ...toDoCells(row)]);
  return when(rows.length > 0, heading('The file holds data that it must not'), taskTable(rows));
}

function entries(report: Report, most: number): ReportBlock[] {
  // An older file can have a match whose task has since been fixed.
  const ranked = listedTableRows(report, report.tableRows.filter(isOwnRow)).flatMap((row) =>
    row.entry && (row.rank !== null || isMatch(row.verdict)) ? { row, entry: row.entry } : [],
  );
  const open = ranked.filter(({ row }) => isOpenStatus(row.status)).length;
  const decided = ranked.filter(({ row }) => isOutstanding(row.status)).length - open;
  return when(
    ranked.length > 0,
    heading(
      `${counted(open, 'entry needs', 'entries need')} attention${decided > 0 ? `, and ${counted(decided, 'has', 'have')} a decision in force` : ''}`,
    ),
    ...shortList(ranked, most, ({ row, entry }) => [
      entryCell(entry, [
        `Row ${entry.row}`,
        ...entry.folders,
        ...entry.owners,
        entry.critical && 'Critical',
        !entry.inScope && 'Out of scope',
      ]),
      foundCell(row),
      ...toDoCells(row),
    ]),
  );
}

function matches({ audit, matched, exposures, view }: Report, most: number): ReportBlock[] {
  const named = exposureNames(exposures);
  const evidence = (item: Item): Text[] => {
    const names = item.exposureIds.slice(0, 1).map((id) => named(id).title);
    return [
      strong(joined(', ', [VERDICT_WORDS[item.verdict].name, findingNames(item.findings)])),
      muted(andMore(names, item.exposureIds.length)),
      muted(describeEarlierFind(item)),
    ];
  };
  return when(
    matched.length > 0,
    heading(counted(matched.length, ...REPORT_KINDS[audit.kind].matched)),
    ...when(view.coincidences && matched.some(({ item }) => item.card), paragraph(view.coincidences)),
    ...shortList(matched, most, ({ item, tableRow }) => [
      [...itemCell(audit, item), ...(tableRow?.owners ?? []).map(muted)],
      evidence(item),
      ...(tableRow ? toDoCells(tableRow) : ['', describeRemedies(adviceFor({ item, tableRow }))]),
    ]),
  );
}

/** Only a card has findings with no entry. Thousands can have expired, so cards with the same findings share a row. */
function flagged({ flagged: groups }: Report): ReportBlock[] {
  const rows = groups.flatMap(({ first, total }) =>
    first.slice(0, 1).map(({ item }): Cell[] => [
      [strong(findingNames(item.findings))],
      total,
      [
        muted(
          andMore(
            first.map((row) => row.item.label),
            total,
          ),
        ),
      ],
      describeRemedies(adviceFor({ item, tableRow: null })),
    ]),
  );
  return when(
    rows.length > 0,
    heading(
      `${counted(sum(groups.map(({ total }) => total)), 'card has', 'cards have')} a finding but no match`,
    ),
    table({ Found: 20, Cards: 9, Which: 38.5, 'What to do': 32.5 }, rows),
    ...when(
      groups.some(({ first, total }) => total > first.length),
      note('The CSV report names them all.'),
    ),
  );
}

/** The tasks that the audit's file does not hold, and the cards and addresses that it holds but did not match. */
export function earlierTasks(rows: RankedRow[]): RankedRow[] {
  return rows.filter((row) => {
    // A decision alone makes a task of an expired card, which was never opened.
    if (row.subject === 'file' || !isOutstanding(row.status) || row.firstSeen === null) return false;
    return !isOwnRow(row) || (!row.entry && !isMatch(row.verdict));
  });
}

export function earlierSection(report: Report, limits: Limits): Section {
  const tasks = listedTableRows(report, earlierTasks([...report.tableRows, ...report.addressRows]));
  return {
    title: 'Tasks from other audits',
    blocks: when(
      tasks.length > 0,
      paragraph(
        'Other audits of this series found these, and this one shows nothing that ends them. Its counts and controls leave out what they found.',
      ),
      ...shortList(
        tasks,
        limits.tasks,
        (row) => [rowCell(report.audit, row), foundCell(row), ...toDoCells(row)],
        'The JSON report',
      ),
    ),
  };
}

export function uncheckedSection({ audit, unchecked }: Report, { others }: Limits): Section {
  const name = (item: Item): string => {
    const [label, place] = itemCell(audit, item).map(({ text }) => text);
    return sentences([label, place && `(${place})`]);
  };
  const shown = unchecked.first.slice(0, others);
  const rows = [...Map.groupBy(shown, ({ reason }) => reason)].map(([reason, items]) => [
    [strong(reason ? REASON_WORDS[reason] : '')],
    items.map(name).join('; '),
  ]);
  return {
    title: 'Items not checked',
    listsItems: true,
    blocks: when(
      rows.length > 0,
      paragraph(
        `There is no answer for ${counted(unchecked.total, 'item')}, so ${unchecked.total === 1 ? 'it' : 'any of them'} may be exposed.`,
      ),
      table({ Reason: 40, Items: 60 }, rows),
      ...remainder(shown.length, unchecked.total),
    ),
  };
}
