import { findingNames } from '../../../shared/findings.ts';
import { counted, formatChance, formatDay } from '../../../shared/format.ts';
import { PRIORITY_WORDS, type FixRow, type Item, type Priority } from '../../../shared/items.ts';
import { DECISION_WORDS } from '../../../shared/marks.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { KINDS } from '../../kinds/index.ts';
import type { Report } from '../model/report.ts';
import { LISTED } from '../model/survey.ts';
import {
  actionsFor,
  decisionStanding,
  describeDecision,
  exposureNames,
  type ExposureName,
} from '../model/words.ts';
import type { Block, Cell, Section, Text, Tone } from './blocks.ts';
import {
  bounded,
  heading,
  itemCell,
  joined,
  muted,
  paragraph,
  remainder,
  strong,
  table,
  verdictBadge,
  verdictCell,
  when,
} from './cells.ts';

const EXPOSURES_NAMED = 4;
const PRIORITY_TONES: Record<Priority, Tone> = {
  urgent: 'exposed',
  high: 'dictionary',
  medium: 'accent',
  low: 'skipped',
  none: 'skipped',
};

type Namer = (id: string) => ExposureName;

export function priorityBadge(priority: Priority): Text {
  return { text: PRIORITY_WORDS[priority], tone: PRIORITY_TONES[priority] };
}

export function findingsSection(report: Report): Section {
  const named = exposureNames(report.exposures);
  const blocks = [...fixList(report, named), ...flaggedItems(report, named)];
  const nothing =
    report.unchecked.total > 0
      ? 'Nothing was found among the items that could be checked.'
      : 'There is no match and no finding to list.';
  return { title: 'Findings', blocks: blocks.length > 0 ? blocks : [paragraph(nothing)] };
}

function fixList({ fixRows, filter }: Report, named: Namer): Block[] {
  const ranked = fixRows.filter(({ rank }) => rank !== null);
  const rows = ranked.slice(0, LISTED).map((fix) => fixRow(fix, named));
  return when(
    rows.length > 0,
    paragraph(
      `${counted(ranked.length, 'entry needs', 'entries need')} attention, most urgent first.${filter ? ' Ranks are those of the whole audit.' : ''}`,
    ),
    table({ Rank: 7, Entry: 28, Verdict: 18, 'Why, and what to do': 47 }, rows),
    ...remainder(rows.length, ranked.length),
  );
}

function fixRow(fix: FixRow, named: Namer): Cell[] {
  const { entry } = fix;
  const place = [
    `Row ${entry.row}`,
    entry.folder,
    entry.critical && 'Critical',
    !entry.inScope && 'Out of scope',
  ];
  return [
    fix.rank ?? '',
    [
      strong(entry.title || `Row ${entry.row}`),
      muted(entry.username),
      muted(entry.site),
      muted(joined(place, ' · ')),
      muted(entry.owner ? `Owner: ${entry.owner}` : ''),
    ],
    [verdictBadge(fix.verdict), muted(findingNames(fix.findings))],
    [
      strong(PRIORITY_WORDS[fix.priority]),
      { text: fix.why.join(' ') },
      { text: `To do: ${fix.actions.join(' ')}` },
      {
        text:
          fix.exposureIds.length > 0 ? `Exposures: ${exposureLines(fix.exposureIds, named).join('; ')}` : '',
        look: 'muted',
      },
      ...fix.items.map(({ decision }) => muted(describeDecision(decision))),
    ],
  ];
}

function exposureLines(ids: string[], named: Namer): string[] {
  const lines = ids
    .slice(0, EXPOSURES_NAMED)
    .map(named)
    .map(({ title, date }) => `${bounded(title)}, ${date}`);
  return [...lines, ...when(ids.length > lines.length, `and ${ids.length - lines.length} more`)];
}

function flaggedItems({ audit, flagged, view }: Report, named: Namer): Block[] {
  const [first] = flagged.first;
  if (!first) return [];
  const advice = (item: Item): string => actionsFor({ item, fix: null }).join(' ');
  const cells = (item: Item): Cell[] => {
    const chance = item.card?.coincidence;
    return [
      itemCell(audit, item),
      [...verdictCell(audit, item.kind, item.verdict), muted(findingNames(item.findings))],
      [
        ...exposureLines(item.exposureIds, named).map((text) => ({ text })),
        muted(
          typeof chance === 'number'
            ? `Chance alone would match ${formatChance(chance)} of clean cards with this prefix.`
            : '',
        ),
        muted(describeDecision(item.decision)),
      ],
    ];
  };
  const list =
    KINDS[audit.kind].listed === 'card'
      ? [
          paragraph(
            `${counted(flagged.total, 'card has', 'cards have')} a match or a finding, worst first. ${view.coincidences}`.trim(),
          ),
          table(
            { Card: 28, Verdict: 16, Evidence: 28, 'What to do': 28 },
            flagged.first.map((item) => [...cells(item), advice(item)]),
          ),
        ]
      : [
          ...when(KINDS[audit.kind].hasEntries, heading('Exposed addresses')),
          // The advice is the same for every address, so it is given once.
          paragraph(
            `${counted(flagged.total, 'address is', 'addresses are')} exposed. For each that has no decision in force: ${advice({ ...first, decision: null })}`,
          ),
          table({ Address: 38, Verdict: 14, Evidence: 48 }, flagged.first.map(cells)),
        ];
  return [...list, ...remainder(flagged.first.length, flagged.total)];
}

export function uncheckedSection({ audit, unchecked }: Report): Section {
  const rows = unchecked.first.map((item) => [
    itemCell(audit, item),
    item.reason ? REASON_WORDS[item.reason] : '',
  ]);
  return {
    title: 'Items not checked',
    blocks: when(
      rows.length > 0,
      paragraph(
        `There is no answer for ${counted(unchecked.total, 'item')}, so ${unchecked.total === 1 ? 'it' : 'any of them'} may be exposed.`,
      ),
      table({ Item: 42, Reason: 58 }, rows),
      ...remainder(rows.length, unchecked.total),
    ),
  };
}

export function decisionsSection({ audit, decisions }: Report): Section {
  const rows = decisions.map(({ item, decision }): Cell[] => [
    itemCell(audit, item),
    verdictCell(audit, item.kind, item.verdict),
    [strong(DECISION_WORDS[decision.kind]), muted(decisionStanding(decision))],
    [
      { text: decision.reason },
      muted(decision.owner && `Owner: ${decision.owner}`),
      muted(`Recorded ${formatDay(decision.decidedAt)} by ${decision.decidedBy}`),
    ],
  ]);
  return {
    title: 'Decisions',
    blocks: when(
      rows.length > 0,
      paragraph(
        'Every decision recorded against an item is listed, lapsed ones too. A decision changes no verdict, count or control result.',
      ),
      table({ Item: 26, Verdict: 18, Decision: 22, Reason: 34 }, rows),
    ),
  };
}
