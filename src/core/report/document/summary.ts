// Page one: what was covered, what was found, what changed and what to do.
import { countedEntries, countedItems } from '../../../shared/audits.ts';
import { CHANGE_KINDS, CHANGE_WORDS } from '../../../shared/changes.ts';
import { counted, formatCount, formatDay, listed } from '../../../shared/format.ts';
import { isInForce } from '../../../shared/marks.ts';
import { isOpenStatus } from '../../../shared/tasks.ts';
import { VERDICT_WORDS, VERDICTS, type Verdict } from '../../../shared/verdicts.ts';
import type { Remedy } from '../model/remedies.ts';
import type { Report } from '../model/report.ts';
import type { ReportBlock, Figure, Text } from './blocks.ts';
import { brief, heading, joined, muted, paragraph, strong, when } from './cells.ts';
import { earlierTasks } from './earlier-tasks.ts';
import { shares } from './shares.ts';
import { summaryCharts } from './summary-charts.ts';

const THINGS_TO_DO = 3;
const AUDIT_AGAIN = 'Audit again at your usual interval, since new exposures keep coming to light.';
const ALWAYS_SHOWN: Verdict[] = ['exposed', 'not-checked', 'not-found'];

export function summary(report: Report): ReportBlock[] {
  return [
    headline(report),
    heading('What was covered'),
    ...covered(report),
    heading('What was found'),
    { type: 'figures', figures: figures(report) },
    ...summaryCharts(report),
    ...controlsAndTasks(report),
    heading('What changed'),
    paragraph(changed(report)),
    heading('What to do first'),
    thingsToDo(report),
  ];
}

/** The audit's own verdicts can all be clear while its series still has work open. */
function headline(report: Report): ReportBlock {
  const { title, text, tone } = report.view.headline;
  const earlier = earlierTasks(report.tableRows).filter(({ status }) => isOpenStatus(status)).length;
  const isAnyOpen = report.tableRows.some(({ status }) => isOpenStatus(status));
  return {
    type: 'callout',
    title: joined([
      title,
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
  const input = `${view.items === counts.entries ? items : `${items} in ${rows}`}, read on ${formatDay(audit.readAt)} from ${counted(audit.files.length, 'file')}: ${formats}.`;
  return [
    paragraph(
      joined([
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

function controlsAndTasks({ controls, decisions, tableRows }: Report): ReportBlock[] {
  const count = (wanted: string): number => controls.filter(({ result }) => result === wanted).length;
  const present = decisions.flatMap(({ row, decision }) =>
    'ended' in decision || row.status === 'gone' ? [] : decision,
  );
  const inForce = present.filter(isInForce).length;
  const open = tableRows.filter(({ status }) => isOpenStatus(status));
  const overdue = open.filter((row) => row.overdue).length;
  const text = joined([
    open.length > 0 &&
      `${counted(open.length, 'task is', 'tasks are')} open${overdue > 0 ? `, ${formatCount(overdue)} of them overdue` : ''}.`,
    controls.length > 0 &&
      `Of ${counted(controls.length, 'control')}: ${count('exceptions')} with exceptions, ${count('no-exceptions')} with none found, ${count('not-assessed')} not assessed.`,
    present.length > 0 &&
      `Decisions: ${formatCount(inForce)} in force, ${formatCount(present.length - inForce)} lapsed. They change no verdict or control result.`,
  ]);
  return when(text, paragraph(text));
}

function changed({ comparison, options }: Report): string {
  if (!comparison)
    return options.compareWith === null
      ? 'No comparison was asked for.'
      : 'There is no earlier audit of this series to compare with.';
  const { matches, others } = comparison.countsByGroup;
  const described = (counts: typeof matches): string =>
    CHANGE_KINDS.map((kind) => `${formatCount(counts[kind])} ${CHANGE_WORDS[kind].toLowerCase()}`).join(', ');
  return joined([
    `Matches since ${formatDay(comparison.oldStartedAt)}: ${described(matches)}.`,
    Object.values(others).some(Boolean) && `Other findings: ${described(others)}.`,
    (comparison.demo || comparison.caveats.length > 0) &&
      '“Change over time” says how far this can be relied on.',
  ]);
}

/** The first steps of the most urgent findings. What was not checked always has a place, since it may be as bad. */
function thingsToDo(report: Report): ReportBlock {
  const { audit, remedies, unchecked } = report;
  const check = when(unchecked.total > 0, [
    strong(
      `Get an answer for the ${counted(unchecked.total, 'item')} that ${unchecked.total === 1 ? 'was' : 'were'} not checked.`,
    ),
    muted('“Every row accounted for” gives the reasons.'),
  ]);
  const steps = remedies
    .toSorted((first, second) => first.firstStepOf - second.firstStepOf)
    .slice(0, THINGS_TO_DO - check.length)
    .sort((first, second) => remedies.indexOf(first) - remedies.indexOf(second))
    .map((remedy): Text[] => [strong(remedy.text), brief(needing(remedy), 'muted')]);
  const items = audit.status === 'complete' ? [...steps, ...check] : [...check, ...steps];
  if (items.length === 0)
    return paragraph(`Nothing ${report.onlyNewText ? 'new ' : ''}is open. ${AUDIT_AGAIN}`);
  return { type: 'list', numbered: true, items: [...items, [strong(AUDIT_AGAIN)]].slice(0, THINGS_TO_DO) };
}

function needing({ counts: { login, card, address, file }, entries }: Remedy): string {
  const names = login > 0 ? `${login > entries.length ? ', starting with' : ':'} ${listed(entries)}` : '';
  const others = [
    ...when(file > 0, 'the file itself'),
    ...when(card > 0, countedItems(card, 'card')),
    ...when(address > 0, countedItems(address, 'email')),
  ];
  return `For ${listed([...others, ...when(login > 0, counted(login, 'entry', 'entries'))])}${names}.`;
}
