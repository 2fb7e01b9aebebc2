// What a series' page opens with: the answer and what has changed, and how its list of tasks ends.
import { auditView } from './audit-view.ts';
import { countedEntries, countedItems, missedTotal, verdictTotal, type AuditSummary } from './audits.ts';
import { explainRange } from './exposures.ts';
import { counted, formatCount, listed, sentences } from './format.ts';
import { KIND_FACTS } from './kinds.ts';
import { areExposed, type ExposedCounts } from './overview.ts';
import type { TaskChange, TaskProblem } from './table.ts';
import { wordsFor, type TaskProgress } from './tasks.ts';
import { sum } from './totals.ts';
import { isMatch, ITEM_KINDS, VERDICTS, type AuditKind } from './verdicts.ts';

/** `all` includes those marked done or decided, since only a later file shows that a problem has ended. */
export interface ProblemCount {
  all: number;
  open: number;
}

export interface SeriesSummary {
  tasks: ProblemCount;
  problems: Record<TaskProblem, ProblemCount>;
  /** Distinct ones, among the tasks. */
  exposed: ExposedCounts;
  /** A vault's exposed addresses, which are not among its tasks. */
  addresses: ProblemCount;
  /** Rows of the table. */
  notChecked: number;
  /** Items that the series' other current files left unchecked, which a spot check does not make up for. */
  missedElsewhere: number;
  suggestions: number;
  /** When the audit that `changes` are counted from was started. Null if that is this one. */
  since: string | null;
  changes: Record<TaskChange, number>;
}

export interface Answer {
  title: string;
  /** What it must not be read without. */
  caveat: string;
  tone: 'danger' | 'warning' | 'good';
}

const NOT_ALL_KNOWN = 'The sources that answered do not know every exposure.';

function wereNotChecked(what: string, count: number): string {
  return count > 0 ? `${what} ${count === 1 ? 'was' : 'were'} not checked, and may be exposed.` : '';
}

function uncheckedHere({ totals }: AuditSummary): string {
  const counts = ITEM_KINDS.filter((kind) => totals.items[kind]['not-checked'] > 0).map((kind) =>
    countedItems(totals.items[kind]['not-checked'], kind),
  );
  return wereNotChecked(listed(counts), verdictTotal(totals, 'not-checked'));
}

function uncheckedElsewhere({ missedElsewhere }: SeriesSummary): string {
  return wereNotChecked(`${counted(missedElsewhere, 'item')} in the series’ other files`, missedElsewhere);
}

/** Every look-up that was meant to be made has its answer, and there was at least one. */
function isAnswered({ status, totals }: AuditSummary): boolean {
  const answers = VERDICTS.filter((verdict) => isMatch(verdict) || verdict === 'not-found');
  return (
    status === 'complete' &&
    missedTotal(totals) === 0 &&
    answers.some((verdict) => verdictTotal(totals, verdict) > 0)
  );
}

/** The worst that is known of the series, which may be more than the audit's own file shows. */
export function answerOf(audit: AuditSummary, summary: SeriesSummary): Answer {
  const { tasks, problems, exposed, addresses } = summary;
  const { headline, coincidences, alert, matches, kinds } = auditView(audit);
  const rows = (count: number): string => counted(count, ...KIND_FACTS[audit.kind].task);
  const elsewhere = uncheckedElsewhere(summary);
  const danger = (title: string, caveat = ''): Answer => ({
    title,
    caveat: sentences([caveat, elsewhere]),
    tone: 'danger',
  });

  const secrets = sum(Object.values(exposed));
  if (secrets > 0) {
    const holders = problems.exposed.all;
    // Only a password is sure to be in a login.
    const place = exposed.password === secrets ? rows(holders) : countedEntries(holders, audit.kind);
    return danger(`${areExposed(exposed)}${holders > secrets ? `, in ${place}` : ''}.`);
  }
  if (problems.malware.all > 0)
    return danger(`${rows(problems.malware.all)} may have been stolen by malware.`);
  if (addresses.all > 0) return danger(`${areExposed({ password: 0, email: addresses.all, card: 0 })}.`);
  if (matches > 0 || alert) return danger(headline.title, coincidences);
  if (audit.extent === null)
    return {
      title: 'The file was not read to its end.',
      caveat: 'What was not read may be exposed.',
      tone: 'warning',
    };
  if (!isAnswered(audit)) return { title: headline.title, caveat: elsewhere, tone: 'warning' };

  const leftOut = uncheckedHere(audit);
  const limits = sentences([leftOut, kinds.includes('email') && explainRange(audit.range), NOT_ALL_KNOWN]);
  const found = ITEM_KINDS.filter((kind) => audit.totals.items[kind]['not-found'] > 0);
  const checked = listed(found.map((kind) => countedItems(audit.totals.items[kind]['not-found'], kind)));
  const noMatch = `No match was found${leftOut && ` for ${checked}`}.`;
  const [first, ...others] = [
    tasks.open > 0 && `${rows(tasks.open)} ${tasks.open === 1 ? 'needs' : 'need'} attention.`,
    tasks.open === 0 &&
      tasks.all > 0 &&
      `${rows(tasks.all)} ${tasks.all === 1 ? 'is' : 'are'} not yet confirmed fixed.`,
    tasks.all === 0 && headline.tone === 'possible' && headline.title,
    elsewhere,
  ].filter(Boolean);
  return first
    ? { title: first, caveat: sentences([...others, 'This file had no match.', limits]), tone: 'warning' }
    : { title: noMatch, caveat: limits, tone: 'good' };
}

/** What an empty list of tasks says. It must never pass for a clean result, so it tells what is still unproved. */
export function endOfList(
  audit: AuditSummary,
  summary: SeriesSummary,
  { done, decided, fixed }: Pick<TaskProgress, 'done' | 'decided' | 'fixed'>,
): Answer {
  const addresses = summary.addresses.open;
  const isSure = isAnswered(audit) && summary.missedElsewhere === 0;
  const nothing = addresses > 0 ? 'No login has a task' : isSure ? 'Nothing to do' : 'Nothing to do so far';
  return {
    title: done + decided + fixed > 0 ? 'You have finished the list' : nothing,
    caveat: sentences([
      done > 0 && KIND_FACTS[audit.kind].afterDone,
      fixed > 0 && `${counted(fixed, 'task is', 'tasks are')} confirmed fixed.`,
      decided > 0 &&
        `${counted(decided, 'task has', 'tasks have')} another decision, which changes no verdict.`,
      addresses > 0 &&
        `${counted(addresses, 'exposed address is', 'exposed addresses are')} still to be looked at.`,
      uncheckedHere(audit),
      uncheckedElsewhere(summary),
    ]),
    tone: addresses === 0 && (isSure || (done > 0 && audit.status === 'complete')) ? 'good' : 'warning',
  };
}

/** Such as "3 new" or "4 confirmed fixed". */
export function countedChange(count: number, change: TaskChange, kind: AuditKind): string {
  const words = change === 'new' ? 'new or worse' : wordsFor(kind).status[change].toLowerCase();
  return `${formatCount(count)} ${words}`;
}
