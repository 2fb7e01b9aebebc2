import { LISTED_ITEMS, ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { exposureDate, exposureNames } from '../../../shared/exposures.ts';
import { findingNames } from '../../../shared/findings.ts';
import { counted, formatDay } from '../../../shared/format.ts';
import type { Entry, Item } from '../../../shared/items.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { isOwnRow, type TableRow } from '../../../shared/table.ts';
import {
  isOpenStatus,
  isOutstanding,
  PRIORITY_WORDS,
  STATUS_WORDS,
  type Priority,
} from '../../../shared/tasks.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { KINDS } from '../../kinds/index.ts';
import type { Report } from '../model/report.ts';
import { listedTableRows, otherTasks, type Row } from '../model/selection.ts';
import { MATCHES_LISTED } from '../model/summarise.ts';
import { adviceFor } from '../model/advice.ts';
import { describeDecision, describeEarlierFind } from '../model/words.ts';
import type { ReportBlock, Cell, Section, Text, Tone } from './blocks.ts';
import {
  bounded,
  describeCard,
  heading,
  itemCell,
  joined,
  muted,
  paragraph,
  remainder,
  strong,
  table,
  verdictBadge,
  when,
} from './cells.ts';
import { remediesTable, remedyLetters } from './remedies.ts';

const EXPOSURES_NAMED = 3;
export const PRIORITY_TONES: Record<Priority, Tone> = {
  urgent: 'exposed',
  high: 'dictionary',
  medium: 'accent',
  low: 'skipped',
  none: 'skipped',
};

/** How urgent it is, and by when. A decision is described elsewhere in the row. */
export function urgencyCell({ status, priority, due, overdue }: TableRow): Text[] {
  if (!isOpenStatus(status)) return [muted(status && !isOutstanding(status) ? STATUS_WORDS[status] : '')];
  return [
    { text: PRIORITY_WORDS[priority], tone: PRIORITY_TONES[priority] },
    muted(due ? `Due ${formatDay(due)}` : ''),
    ...when(overdue, strong('Overdue')),
  ];
}

export function siteText(entry: Entry | null): Text {
  return { text: entry?.site.replace(/^https:\/\//, '') ?? '' };
}

/** All that counts against a row, in a few words. "Not found" is left unsaid, beside what was. */
export function foundCell({ verdict, faults, items }: TableRow): Text[] {
  const unchecked = verdict !== 'not-checked' && items.some((item) => item.verdict === 'not-checked');
  return [
    ...when(verdict !== 'not-found' && verdict !== 'skipped', strong(verdictBadge(verdict).text)),
    { text: joined([...faults, unchecked && 'Partly not checked'], ', ') },
    ...items.map((item) => muted(describeEarlierFind(item))),
  ];
}

export function findingsSection(report: Report): Section {
  const { audit, remedies } = report;
  const lists = [...fileTask(report), ...entries(report), ...matches(report), ...otherFindings(report)];
  const nothing =
    report.unchecked.total > 0
      ? 'Nothing was found among the items that could be checked.'
      : 'This audit has no match and no finding to list.';
  const { hasEntries } = KINDS[audit.kind];
  return {
    title: 'Findings',
    listsItems: true,
    blocks: [
      ...when(report.onlyNewText, paragraph(report.onlyNewText)),
      ...when(
        remedies.length > 0,
        paragraph(
          'Each row below gives its remedies by letter, in the order in which to apply them. A row can need several.',
        ),
        remediesTable(remedies, hasEntries ? 'Rows' : ITEM_KIND_WORDS[LISTED_ITEMS[audit.kind]].title),
      ),
      ...(lists.length > 0
        ? lists
        : [paragraph(report.onlyNewText ? 'No match or finding is new.' : nothing)]),
    ],
  };
}

function fileTask(report: Report): ReportBlock[] {
  const letters = remedyLetters(report.remedies);
  const rows = otherTasks(report)
    .filter(({ subject }) => subject === 'file')
    .map((row): Cell[] => [
      [...row.why.map((text) => ({ text })), muted(describeDecision(row.decision, row.subject))],
      urgencyCell(row),
      [strong(isOpenStatus(row.status) ? letters(row.actions) : '')],
    ]);
  return when(
    rows.length > 0,
    heading('The file holds data that it must not'),
    table({ Found: 72, Priority: 19, Remedies: 9 }, rows),
  );
}

function entries(report: Report): ReportBlock[] {
  const { filter, remedies, tableRows } = report;
  // An older file can have a match whose task has since been fixed.
  const ranked = listedTableRows(report, tableRows.filter(isOwnRow)).filter(
    ({ entry, rank, verdict }) => entry && (rank !== null || isMatch(verdict)),
  );
  const open = ranked.filter(({ status }) => isOpenStatus(status)).length;
  const decided = ranked.filter(({ status }) => isOutstanding(status)).length - open;
  const letters = remedyLetters(remedies);
  const rows = ranked.slice(0, MATCHES_LISTED).map((row): Cell[] => {
    const entry = row.entry as Entry;
    const decisions = row.items.map(({ decision }) => muted(describeDecision(decision, row.subject)));
    return [
      row.rank ?? '',
      [strong(entry.title), muted(entry.username)],
      [
        siteText(entry),
        muted(
          joined(
            [
              `Row ${entry.row}`,
              ...entry.folders,
              ...entry.owners,
              entry.critical && 'Critical',
              !entry.inScope && 'Out of scope',
            ],
            ' · ',
          ),
        ),
      ],
      [...foundCell(row), ...decisions],
      urgencyCell(row),
      [strong(isOpenStatus(row.status) ? letters(row.actions) : '')],
    ];
  });
  return when(
    rows.length > 0,
    heading(
      `${counted(open, 'entry needs', 'entries need')} attention${decided > 0 ? `, and ${counted(decided, 'has', 'have')} a decision in force` : ''}`,
    ),
    ...when(filter, paragraph('Ranks are those of the whole audit.')),
    table({ Rank: 6, Entry: 24, Where: 20, Found: 23, Priority: 17, Remedies: 10 }, rows),
    ...remainder(rows.length, ranked.length),
  );
}

function matches(report: Report): ReportBlock[] {
  const { audit, matched, remedies } = report;
  const named = exposureNames(report.exposures);
  const letters = remedyLetters(remedies);
  const evidence = (item: Item): Text[] => {
    const { exposureIds, findings, decision } = item;
    const names = exposureIds
      .slice(0, EXPOSURES_NAMED)
      .map(named)
      .map(({ title, date }) => joined([bounded(title), date !== exposureDate(null).text && date], ', '));
    const more = exposureIds.length - names.length;
    return [
      { text: joined([...names, more > 0 && `and ${more} more`], '; ') },
      muted(
        joined(
          [describeEarlierFind(item), findingNames(findings), describeDecision(decision, audit.kind)],
          ' · ',
        ),
      ),
    ];
  };
  const toDo = (row: Row): Cell[] => [
    row.tableRow ? [...urgencyCell(row.tableRow), ...row.tableRow.owners.map(muted)] : '',
    [strong(letters(openActions(row)))],
  ];
  const { coincidences } = report.view;
  const list =
    LISTED_ITEMS[audit.kind] === 'card'
      ? [
          heading(`${counted(matched.total, 'card has', 'cards have')} a match`),
          ...when(coincidences, paragraph(coincidences)),
          table(
            { Row: 8, Card: 23, Verdict: 14, Evidence: 28, Priority: 17, Remedies: 10 },
            matched.first.map((row) => [...cardCells(report, row.item), evidence(row.item), ...toDo(row)]),
          ),
        ]
      : [
          heading(`${counted(matched.total, 'address is', 'addresses are')} exposed`),
          ...when(
            KINDS[audit.kind].hasEntries,
            paragraph(
              'An address counts against the entries that use it, and not as an open task of its own.',
            ),
          ),
          table(
            { Row: 6, Address: 30, Exposures: 37, Priority: 17, Remedies: 10 },
            matched.first.map((row) => [
              row.item.row,
              nameCell(report, row.item),
              evidence(row.item),
              ...toDo(row),
            ]),
          ),
        ];
  return when(matched.total > 0, ...list, ...remainder(matched.first.length, matched.total));
}

/** What to do about a row: nothing once it is done or decided. */
function openActions(row: Row): string[] {
  const status = row.tableRow?.status ?? null;
  return isOutstanding(status) && !isOpenStatus(status) ? [] : adviceFor(row).actions;
}

function nameCell({ audit: { files } }: Report, item: Item): Text[] {
  return [
    strong(item.label),
    muted(
      joined([describeCard(item), item.card?.reference, files.length > 1 && files[item.file]?.name], ' · '),
    ),
  ];
}

function cardCells(report: Report, item: Item): Cell[] {
  return [item.row, nameCell(report, item), [verdictBadge(item.verdict)]];
}

/** Only a card has findings with no entry. */
function otherFindings(report: Report): ReportBlock[] {
  const { flagged, remedies } = report;
  const letters = remedyLetters(remedies);
  const rows = flagged.first.map((row) => [
    ...cardCells(report, row.item),
    [{ text: findingNames(row.item.findings) }, muted(describeDecision(row.item.decision, 'card'))],
    [strong(letters(openActions(row)))],
  ]);
  return when(
    rows.length > 0,
    heading(`${counted(flagged.total, 'card has', 'cards have')} a finding but no match`),
    table({ Row: 8, Card: 23, Verdict: 14, Findings: 45, Remedies: 10 }, rows),
    ...remainder(rows.length, flagged.total),
  );
}

export function uncheckedSection({ audit, unchecked }: Report): Section {
  const name = (item: Item): string => {
    const [label, ...others] = itemCell(audit, item).map(({ text }) => text);
    return joined([label, others.some(Boolean) && `(${joined(others, ' · ')})`]);
  };
  const rows = [...Map.groupBy(unchecked.first, ({ reason }) => reason)].map(([reason, items]) => [
    [{ text: reason ? REASON_WORDS[reason] : '', look: 'strong' as const }],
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
      table({ Reason: 25, Items: 75 }, rows),
      ...remainder(unchecked.first.length, unchecked.total),
    ),
  };
}
