import { ITEM_KIND_WORDS, hasCards, type AuditSummary } from '../../../shared/audits.ts';
import { counted, formatCount, sentences } from '../../../shared/format.ts';
import { isInForce } from '../../../shared/marks.ts';
import { pick } from '../../../shared/pick.ts';
import { FRAMEWORKS, type ControlResult } from '../../../shared/reports.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { REPORT_KINDS } from '../kinds.ts';
import type { Row, ReportSelection } from '../model/selection.ts';
import type { Control } from './control.ts';

export const EXCEPTIONS_NAMED = 20;

type Scope = Pick<ReportSelection, 'audit' | 'frameworks'>;
type Outcome = 'exception' | 'unchecked' | 'clear' | 'out-of-scope';

interface Tally extends Record<Outcome, number> {
  control: Control;
  decided: number;
  named: ControlResult['exceptions'];
}

function controlsFor({ audit, frameworks }: Scope): Control[] {
  const controls = REPORT_KINDS[audit.kind].controls.filter(
    ({ subject }) => subject !== 'card' || hasCards(audit),
  );
  return frameworks.flatMap((framework) => controls.filter((control) => control.framework === framework));
}

/** Null when the control has nothing to do with the row. */
function judge(control: Control, { item, tableRow }: Row, audit: AuditSummary): Outcome | null {
  // Nobody knows what a row that could not be read holds, so it weighs on every control.
  const unread = item.reason === 'unreadable';
  const isEmpty = item.verdict === 'skipped' && item.findings.length === 0;
  if (isEmpty || (item.kind !== control.subject && !unread)) return null;
  if (tableRow?.entry?.inScope === false) return 'out-of-scope';
  const fails = control.fails({ item, entry: tableRow?.entry ?? null, audit });
  if (fails && item.kind === control.subject) return 'exception';
  if (item.verdict === 'skipped') return null;
  const open = item.verdict === 'not-checked' || item.pending || item.password?.strength === null;
  return open || fails === undefined ? 'unchecked' : 'clear';
}

/** A decision on a card is about its match, or else about its findings. Neither is about how its number is stored. */
function isDecided(control: Control, { item, tableRow }: Row, audit: AuditSummary): boolean {
  // "Done" is a claim that awaits the next export, and gives no reason for an exception.
  if (!isInForce(item.decision) || item.decision.kind === 'done') return false;
  if (control.subject !== 'card') return true;
  const withoutFindings = { item: { ...item, findings: [] }, entry: tableRow?.entry ?? null, audit };
  return !isMatch(item.verdict) && !control.fails(withoutFindings);
}

/** For a row, the controls to which it is an exception, such as "PCI DSS 4.0.1 8.3.6". */
export function exceptionNamer(scope: Scope): (row: Row) => string[] {
  const controls = controlsFor(scope).map((control) => ({
    control,
    name: `${FRAMEWORKS[control.framework]} ${control.reference}`,
  }));
  return (row) =>
    controls
      .filter(({ control }) => judge(control, row, scope.audit) === 'exception')
      .map(({ name }) => name);
}

export function assessor(scope: Scope): { add(row: Row, count: number): void; results(): ControlResult[] } {
  const tallies = controlsFor(scope).map((control): Tally => ({
    control,
    exception: 0,
    unchecked: 0,
    clear: 0,
    'out-of-scope': 0,
    decided: 0,
    named: [],
  }));
  return {
    add(row, count) {
      for (const tally of tallies) {
        const outcome = judge(tally.control, row, scope.audit);
        if (outcome) tally[outcome] += count;
        if (outcome !== 'exception') continue;
        const { number, row: position, label } = row.item;
        if (isDecided(tally.control, row, scope.audit)) tally.decided++;
        if (tally.named.length < EXCEPTIONS_NAMED) tally.named.push({ number, row: position, label });
      }
    },
    results: () => tallies.map((tally) => conclude(tally, scope.audit)),
  };
}

/** The controls' results alone, for when nothing else of a report is wanted. */
export function controlResults(selection: ReportSelection): ControlResult[] {
  const assessing = assessor(selection);
  for (const [row, count] of selection.rowsWithCounts(EXCEPTIONS_NAMED)) assessing.add(row, count);
  return assessing.results();
}

function conclude(tally: Tally, audit: AuditSummary): ControlResult {
  const clear = audit.status === 'complete' && tally.unchecked === 0 && tally.clear > 0;
  return {
    ...pick(tally.control, 'framework', 'reference', 'title', 'asks', 'cannotShow'),
    result: tally.exception > 0 ? 'exceptions' : clear ? 'no-exceptions' : 'not-assessed',
    basis: basis(tally, audit),
    exceptionCount: tally.exception,
    uncheckedCount: tally.unchecked,
    exceptions: tally.named,
  };
}

function basis(tally: Tally, { status, files }: AuditSummary): string {
  const { control, exception, unchecked, clear, decided } = tally;
  const { one, many } = ITEM_KIND_WORDS[control.subject];
  const total = exception + unchecked + clear;
  const found = exception > 0 ? formatCount(exception) : 'None';
  return sentences([
    `An exception is ${control.exception}.`,
    total === 0
      ? `There is no ${one} to assess.`
      : exception + clear > 0 && `${found} found among ${counted(exception + clear, one, many)} assessed.`,
    unchecked > 0 && `${counted(unchecked, 'item')} could not be assessed.`,
    unchecked > 0 &&
      control.searchesCells &&
      !files.every(({ searched }) => searched) &&
      'This audit did not look through every cell of the input, or found card data outside its rows.',
    decided > 0 && `Decisions cover ${formatCount(decided)} of the exceptions, which still count.`,
    tally['out-of-scope'] > 0 && `${formatCount(tally['out-of-scope'])} out of scope.`,
    status !== 'complete' && 'The audit is incomplete.',
  ]);
}
