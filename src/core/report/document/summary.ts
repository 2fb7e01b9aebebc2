import { ITEM_KIND_WORDS, kindTotal, verdictTotal } from '../../../shared/audits.ts';
import { CHANGE_KINDS, CHANGE_WORDS } from '../../../shared/changes.ts';
import { explainRange } from '../../../shared/exposures.ts';
import { counted, formatCount, formatDay } from '../../../shared/format.ts';
import { findingNames, ITEM_KINDS, VERDICT_WORDS, VERDICTS, type Verdict } from '../../../shared/verdicts.ts';
import { sum } from '../model/counts.ts';
import type { Report } from '../model/report.ts';
import { exposureNames } from '../model/words.ts';
import type { Block, Cell, Figure, Text } from './blocks.ts';
import { bounded, describeCard, heading, joined, listed, table, verdictBadge, when } from './cells.ts';
import { priorityBadge } from './findings.ts';
import { summaryCharts } from './summary-charts.ts';

const FIRST = 5;
const ALWAYS_SHOWN: Verdict[] = ['exposed', 'not-checked', 'not-found'];

const brief = (text: string, look?: Text['look']): Text[] => [{ text: bounded(text), look, brief: true }];

export function summary(report: Report): Block[] {
  const facts = standing(report);
  return [
    conclusion(report),
    { type: 'figures', figures: figures(report) },
    ...summaryCharts(report),
    ...firstFindings(report),
    ...when<Block>(facts.length > 0, { type: 'facts', facts }),
  ];
}

function conclusion({ audit, counts }: Report): Block {
  const total = (verdict: Verdict): number => verdictTotal(counts, verdict);
  /** Such as "2 passwords and 1 card are exposed." Empty when there are none. */
  const say = (verdict: Verdict, one: string, many: string): string => {
    const kinds = ITEM_KINDS.filter((kind) => counts.items[kind][verdict] > 0).map((kind) =>
      counted(counts.items[kind][verdict], ITEM_KIND_WORDS[kind].one, ITEM_KIND_WORDS[kind].many),
    );
    return kinds.length === 0 ? '' : `${listed(kinds)} ${total(verdict) === 1 ? one : many}.`;
  };
  const said = (
    [
      ['exposed', 'is exposed', 'are exposed'],
      ['dictionary', 'is in cracking lists', 'are in cracking lists'],
      ['possible', 'is a possible match', 'are possible matches'],
      ['not-checked', 'was not checked, and may be exposed', 'were not checked, and may be exposed'],
    ] as const
  )
    .map(([verdict, one, many]) => ({ verdict, sentence: say(verdict, one, many) }))
    .filter(({ sentence }) => sentence !== '');

  const findings = sum(Object.values(counts.findings));
  const range = kindTotal(counts, 'email') > 0 ? explainRange(audit.range) : '';
  const incomplete = audit.status === 'incomplete';
  const [worst, ...others] = said;
  const text = joined([
    ...others.map(({ sentence }) => sentence),
    worst?.verdict === 'not-checked' && 'No match was found, but this is not an all-clear.',
    findings > 0 && `There ${findings === 1 ? 'is' : 'are'} ${counted(findings, 'finding')} of other kinds.`,
    incomplete && 'The audit is incomplete.',
    range,
    total('not-found') > 0 &&
      '“Not found” means no match in the sources that answered, which do not know every exposure.',
  ]);
  if (worst) return { type: 'callout', title: worst.sentence, text, tone: worst.verdict };
  if (total('not-found') === 0)
    return { type: 'callout', title: 'Nothing was checked.', text, tone: 'not-checked' };
  if (incomplete) return { type: 'callout', title: 'No match was found so far.', text, tone: 'not-checked' };
  return { type: 'callout', title: 'No match was found.', text, tone: findings > 0 ? 'accent' : 'not-found' };
}

function figures({ counts }: Report): Figure[] {
  const verdicts = VERDICTS.map((verdict) => ({
    value: verdictTotal(counts, verdict),
    label: VERDICT_WORDS[verdict].name,
    tone: verdict,
  })).filter(({ value, tone }) => value > 0 || ALWAYS_SHOWN.includes(tone));
  const items = sum(verdicts.map(({ value }) => value));
  const label = items === counts.entries ? 'Rows read' : `Items in ${counted(counts.entries, 'row')}`;
  return [{ value: items, label, tone: 'accent' }, ...verdicts];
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
    .slice(0, FIRST)
    .map((item) => [
      brief(joined([item.label, describeCard(item)], ' · '), 'strong'),
      [verdictBadge(item.verdict)],
      brief(item.exposureIds.map((id) => named(id).title).join(', ') || findingNames(item.findings)),
    ]);
  const subject = audit.kind === 'cards' ? 'Card' : 'Address';
  return when(
    rows.length > 0,
    heading(
      rows.length < flagged.total
        ? `First ${rows.length} of ${formatCount(flagged.total)} to act on`
        : 'To act on',
    ),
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
