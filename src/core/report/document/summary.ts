// Page one: the answer, what to do about it, and the figures behind it.
import { countedEntries, countedItems } from '../../../shared/audits.ts';
import { CHANGE_KINDS, CHANGE_WORDS } from '../../../shared/changes.ts';
import { counted, formatCount, formatDay, listed, sentences } from '../../../shared/format.ts';
import { isInForce } from '../../../shared/marks.ts';
import { isOwnRow } from '../../../shared/table.ts';
import { isOpenStatus, isOutstanding } from '../../../shared/tasks.ts';
import { VERDICT_WORDS, VERDICTS, type Verdict } from '../../../shared/verdicts.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Figure } from './blocks.ts';
import { heading, muted, paragraph, strong, when } from './cells.ts';
import { describeResults } from './controls.ts';
import { earlierTasks } from './findings.ts';
import { shares } from './shares.ts';
import { summaryCharts } from './summary-charts.ts';
import { stepCell } from './tasks.ts';

const MOST_STEPS = 5;
const AUDIT_AGAIN = 'Audit again at your usual interval, since new exposures keep coming to light.';
const ALWAYS_SHOWN: Verdict[] = ['exposed', 'not-checked', 'not-found'];

export function summary(report: Report): ReportBlock[] {
  return [
    headline(report),
    heading('What to do, in this order'),
    thingsToDo(report),
    heading('What was found'),
    ...covered(report),
    { type: 'figures', figures: figures(report) },
    ...summaryCharts(report),
    ...[changed(report), controlsAndDecisions(report)].filter(Boolean).map(paragraph),
  ];
}

/** The audit's own verdicts can all be clear while its series still has work open. */
function headline(report: Report): ReportBlock {
  const { title, text, tone } = report.view.headline;
  const earlier = earlierTasks(report.tableRows).filter(({ status }) => isOpenStatus(status)).length;
  // Stored verdicts never change, so an old re-check still has an exposed card as not checked.
  const known = report.tableRows.filter(
    (row) =>
      isOwnRow(row) &&
      isOutstanding(row.status) &&
      row.verdict !== 'exposed' &&
      row.reasons.includes('exposed'),
  ).length;
  const isAnyOpen = report.tableRows.some(({ status }) => isOpenStatus(status));
  return {
    type: 'callout',
    title: sentences([
      title,
      known > 0 &&
        `${countedEntries(known, report.audit.kind)} that an earlier audit found exposed ${known === 1 ? 'is' : 'are'} not yet fixed.`,
      earlier > 0 &&
        `${counted(earlier, 'task from other audits is', 'tasks from other audits are')} still open.`,
    ]),
    text,
    tone: tone === 'not-found' && isAnyOpen ? 'accent' : tone,
  };
}

function covered({ audit, counts, view, filterText, onlyNewText, scope }: Report): ReportBlock[] {
  const kinds = view.kinds.map((kind) => countedItems(view.byKind[kind], kind));
  const rows = countedEntries(counts.entries, audit.kind);
  const formats = listed([...new Set(audit.files.map(({ formatName }) => formatName))]);
  const items = listed(kinds) || 'Nothing';
  const input = `${view.items === counts.entries ? items : `${items} in ${rows}`}, read on ${formatDay(audit.readAt)} from ${formats}.`;
  return [
    paragraph(
      sentences([
        input,
        audit.notices.length > 0 &&
          `“Scope and sources” has ${counted(audit.notices.length, 'notice')} on what this leaves out or assumes.`,
      ]),
    ),
    ...[filterText && `${filterText}.`, onlyNewText, scope]
      .filter(Boolean)
      .map((text): ReportBlock => ({ type: 'paragraph', text, brief: true })),
  ];
}

function figures({ view }: Report): Figure[] {
  const verdicts = VERDICTS.filter((verdict) => view.verdicts[verdict] > 0 || ALWAYS_SHOWN.includes(verdict));
  const notes = shares(verdicts.map((verdict) => view.verdicts[verdict]));
  return [
    { value: view.items, label: 'Items in all', note: view.items > 0 ? '100%' : '', tone: 'accent' },
    ...verdicts.map((verdict, index) => ({
      value: view.verdicts[verdict],
      label: VERDICT_WORDS[verdict].name,
      note: notes[index],
      tone: verdict,
    })),
  ];
}

function controlsAndDecisions({ controls, decisions }: Report): string {
  const present = decisions.flatMap(({ row, decision }) =>
    'ended' in decision || row.status === 'gone' ? [] : decision,
  );
  const inForce = present.filter(isInForce).length;
  return sentences([
    controls.length > 0 && `Controls: ${describeResults(controls)}.`,
    present.length > 0 &&
      `Decisions: ${formatCount(inForce)} in force, ${formatCount(present.length - inForce)} lapsed. They change no verdict or control result.`,
  ]);
}

function changed({ comparison }: Report): string {
  if (!comparison) return '';
  const { matches, others } = comparison.countsByGroup;
  const described = (counts: typeof matches): string =>
    CHANGE_KINDS.filter((kind) => kind === 'new' || counts[kind] > 0)
      .map((kind) => `${formatCount(counts[kind])} ${CHANGE_WORDS[kind].toLowerCase()}`)
      .join(', ');
  return sentences([
    `Matches since ${formatDay(comparison.oldStartedAt)}: ${described(matches)}.`,
    Object.values(others).some(Boolean) && `Other findings: ${described(others)}.`,
    (comparison.demo || comparison.caveats.length > 0) &&
      '“Change over time” says how far this can be relied on.',
  ]);
}

/** What was not checked always has a place, since it may be as bad. */
function thingsToDo(report: Report): ReportBlock {
  const { audit, unchecked } = report;
  const check = when(unchecked.total > 0, [
    strong(
      `Get an answer for the ${counted(unchecked.total, 'item')} that ${unchecked.total === 1 ? 'was' : 'were'} not checked.`,
    ),
    muted('“Items not checked” gives the reasons.'),
  ]);
  const steps = report.steps.slice(0, MOST_STEPS - check.length).map(stepCell);
  const items = audit.status === 'complete' ? [...steps, ...check] : [...check, ...steps];
  if (items.length === 0)
    return paragraph(`Nothing ${report.onlyNewText ? 'new ' : ''}is open. ${AUDIT_AGAIN}`);
  return { type: 'list', numbered: true, items };
}
