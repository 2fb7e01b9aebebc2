import { CHANGE_KINDS, CHANGE_WORDS } from '../../../shared/changes.ts';
import { findingNames } from '../../../shared/findings.ts';
import { counted, formatCount, formatDay } from '../../../shared/format.ts';
import { isInForce } from '../../../shared/marks.ts';
import { VERDICT_WORDS, VERDICTS, type Verdict } from '../../../shared/verdicts.ts';
import { KINDS } from '../../kinds/index.ts';
import type { Report } from '../model/report.ts';
import { exposureNames } from '../model/words.ts';
import type { Block, Cell, Figure, Text } from './blocks.ts';
import { bounded, describeCard, heading, joined, table, verdictBadge, when } from './cells.ts';
import { priorityBadge } from './findings.ts';
import { summaryCharts } from './summary-charts.ts';

const FIRST = 5;
const ALWAYS_SHOWN: Verdict[] = ['exposed', 'not-checked', 'not-found'];

const brief = (text: string, look?: Text['look']): Text[] => [{ text: bounded(text), look, brief: true }];

export function summary(report: Report): Block[] {
  const facts = standing(report);
  return [
    { type: 'callout', ...report.view.headline },
    { type: 'figures', figures: figures(report) },
    ...summaryCharts(report),
    ...firstFindings(report),
    ...when<Block>(facts.length > 0, { type: 'facts', facts }),
  ];
}

function figures({ counts, view }: Report): Figure[] {
  const verdicts = VERDICTS.map((verdict) => ({
    value: view.verdicts[verdict],
    label: VERDICT_WORDS[verdict].name,
    tone: verdict,
  })).filter(({ value, tone }) => value > 0 || ALWAYS_SHOWN.includes(tone));
  const label = view.items === counts.entries ? 'Rows read' : `Items in ${counted(counts.entries, 'row')}`;
  return [{ value: view.items, label, tone: 'accent' }, ...verdicts];
}

function firstFindings({ audit, fixRows, flagged, exposures }: Report): Block[] {
  const ranked = fixRows.filter(({ rank }) => rank !== null).slice(0, FIRST);
  if (ranked.length > 0) {
    const rows = ranked.map((fix) => [
      brief(fix.entry.title || `Row ${fix.entry.row}`, 'strong'),
      [priorityBadge(fix.priority)],
      brief(fix.why[0] ?? ''),
    ]);
    return [heading('Fix first'), table({ Entry: 28, Priority: 14, 'Main reason': 58 }, rows)];
  }
  const named = exposureNames(exposures);
  const rows = flagged.first
    .filter(({ decision }) => !isInForce(decision))
    .slice(0, FIRST)
    .map((item) => [
      brief(joined([item.label, describeCard(item)], ' · '), 'strong'),
      [verdictBadge(item.verdict)],
      brief(item.exposureIds.map((id) => named(id).title).join(', ') || findingNames(item.findings)),
    ]);
  const subject = { card: 'Card', email: 'Address' }[KINDS[audit.kind].listed];
  return when(
    rows.length > 0,
    heading(rows.length < flagged.total ? 'First to act on' : 'To act on'),
    table({ [subject]: 44, Verdict: 16, Evidence: 40 }, rows),
  );
}

function standing({ filterText, comparison, decisions }: Report): [string, Cell][] {
  const facts: [string, Cell][] = [];
  if (filterText) facts.push(['Covers', brief(`${filterText}.`)]);
  if (comparison) {
    const counts = CHANGE_KINDS.map(
      (kind) => `${formatCount(comparison.counts[kind])} ${CHANGE_WORDS[kind].toLowerCase()}`,
    );
    facts.push([`Since ${formatDay(comparison.oldStartedAt)}`, `${counts.join(', ')}.`]);
  }
  if (decisions.length > 0) {
    const lapsed = decisions.filter(({ decision }) => decision.lapsed).length;
    facts.push([
      'Decisions',
      `${formatCount(decisions.length - lapsed)} in force, ${formatCount(lapsed)} lapsed. They change none of these counts.`,
    ]);
  }
  return facts;
}
