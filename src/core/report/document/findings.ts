import { ITEM_KIND_WORDS } from '../../../shared/audits.ts';
import { exposureDate, exposureNames } from '../../../shared/exposures.ts';
import { findingNames } from '../../../shared/findings.ts';
import { counted, formatChance } from '../../../shared/format.ts';
import {
  isOpen,
  PRIORITY_WORDS,
  type Entry,
  type FixRow,
  type Item,
  type Priority,
} from '../../../shared/items.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { KINDS } from '../../kinds/index.ts';
import { openActions } from '../model/remedies.ts';
import type { Report } from '../model/report.ts';
import { listedFixRows } from '../model/selection.ts';
import { MATCHES_LISTED } from '../model/survey.ts';
import { describeDecision } from '../model/words.ts';
import type { Block, Cell, Section, Text, Tone } from './blocks.ts';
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

export function priorityBadge(priority: Priority): Text {
  return { text: PRIORITY_WORDS[priority], tone: PRIORITY_TONES[priority] };
}

export function siteText({ site }: Entry): Text {
  return { text: site.replace(/^https:\/\//, '') };
}

/** All that counts against an entry, in a few words. "Not found" is left unsaid, beside what was. */
export function foundCell({ verdict, findings, exposureRisks, sharedBy, items }: FixRow): Text[] {
  const unchecked = verdict !== 'not-checked' && items.some((item) => item.verdict === 'not-checked');
  const text = joined(
    [
      ...findings.map(
        (finding) =>
          findingNames([finding]) +
          (finding === 'reused' ? ` (${counted(sharedBy, 'entry', 'entries')})` : ''),
      ),
      ...exposureRisks,
      unchecked && 'Partly not checked',
    ],
    ', ',
  );
  return [
    ...when(verdict !== 'not-found' && verdict !== 'skipped', strong(verdictBadge(verdict).text)),
    { text },
  ];
}

export function findingsSection(report: Report): Section {
  const { audit, remedies } = report;
  const lists = [...fixList(report), ...matches(report), ...otherFindings(report)];
  const nothing =
    report.unchecked.total > 0
      ? 'Nothing was found among the items that could be checked.'
      : 'There is no match and no finding to list.';
  const { hasEntries, listed } = KINDS[audit.kind];
  return {
    title: 'Findings',
    blocks: [
      ...when(report.onlyNewText, paragraph(report.onlyNewText)),
      ...when(
        remedies.length > 0,
        paragraph(
          'Each row below gives its remedies by letter, in the order in which to apply them. A row can need several.',
        ),
        remediesTable(remedies, hasEntries ? 'Rows' : ITEM_KIND_WORDS[listed].title),
      ),
      ...(lists.length > 0
        ? lists
        : [paragraph(report.onlyNewText ? 'No match or finding is new.' : nothing)]),
    ],
  };
}

function fixList(report: Report): Block[] {
  const { filter, remedies } = report;
  const ranked = listedFixRows(report).filter(({ rank }) => rank !== null);
  const open = ranked.filter(isOpen).length;
  const decided = ranked.length - open;
  const letters = remedyLetters(remedies);
  const rows = ranked.slice(0, MATCHES_LISTED).map((fix): Cell[] => {
    const { entry } = fix;
    const decisions = fix.items.map(({ decision }) => muted(describeDecision(decision)));
    return [
      fix.rank ?? '',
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
      [...foundCell(fix), ...decisions],
      when(isOpen(fix), priorityBadge(fix.priority), strong(letters(fix.actions))),
    ];
  });
  return when(
    rows.length > 0,
    heading(
      `${counted(open, 'entry needs', 'entries need')} attention${decided > 0 ? `, and ${counted(decided, 'has', 'have')} a decision in force` : ''}`,
    ),
    ...when(filter, paragraph('Ranks are those of the whole audit.')),
    table({ Rank: 6, Entry: 28, Where: 23, Found: 30, 'Priority, remedies': 15 }, rows),
    ...remainder(rows.length, ranked.length),
  );
}

function matches(report: Report): Block[] {
  const { audit, matched, remedies } = report;
  const named = exposureNames(report.exposures);
  const letters = remedyLetters(remedies);
  const evidence = ({ exposureIds, card, findings, decision }: Item): Text[] => {
    const names = exposureIds
      .slice(0, EXPOSURES_NAMED)
      .map(named)
      .map(({ title, date }) => joined([bounded(title), date !== exposureDate(null).text && date], ', '));
    const more = exposureIds.length - names.length;
    const chance =
      typeof card?.coincidence === 'number' && `Chance of coincidence ${formatChance(card.coincidence)}`;
    return [
      { text: joined([...names, more > 0 && `and ${more} more`], '; ') },
      muted(joined([chance, findingNames(findings), describeDecision(decision)], ' · ')),
    ];
  };
  const remedy = (item: Item): Text[] => [strong(letters(openActions(item)))];
  const { coincidences } = report.view;
  const list =
    KINDS[audit.kind].listed === 'card'
      ? [
          heading(`${counted(matched.total, 'card has', 'cards have')} a match`),
          ...when(coincidences, paragraph(coincidences)),
          table(
            { Row: 8, ID: 17, Card: 21, Verdict: 14, Evidence: 32, Remedies: 9 },
            matched.first.map((item) => [...cardCells(report, item), evidence(item), remedy(item)]),
          ),
        ]
      : [
          heading(`${counted(matched.total, 'address is', 'addresses are')} exposed`),
          table(
            { Row: 6, Address: 32, Exposures: 53, Remedies: 9 },
            matched.first.map((item) => [item.row, nameCell(report, item), evidence(item), remedy(item)]),
          ),
        ];
  return when(matched.total > 0, ...list, ...remainder(matched.first.length, matched.total));
}

function nameCell({ audit: { files } }: Report, { label, card, file, carried }: Item): Text[] {
  return [
    strong(label),
    muted(joined([card?.reference, ...Object.values(carried), files.length > 1 && files[file]?.name], ' · ')),
  ];
}

function cardCells(report: Report, item: Item): Cell[] {
  return [item.row, nameCell(report, item), describeCard(item), [verdictBadge(item.verdict)]];
}

/** Only a card has findings with no entry. */
function otherFindings(report: Report): Block[] {
  const { flagged, remedies } = report;
  const letters = remedyLetters(remedies);
  const rows = flagged.first.map((item) => [
    ...cardCells(report, item),
    [{ text: findingNames(item.findings) }, muted(describeDecision(item.decision))],
    [strong(letters(openActions(item)))],
  ]);
  return when(
    rows.length > 0,
    heading(`${counted(flagged.total, 'card has', 'cards have')} a finding but no match`),
    table({ Row: 8, ID: 17, Card: 21, Verdict: 14, Findings: 32, Remedies: 9 }, rows),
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
