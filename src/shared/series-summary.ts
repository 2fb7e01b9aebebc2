// What a series' page opens with: the answer, and what has changed.
import { auditView } from './audit-view.ts';
import { countedEntries, countedItems, verdictTotal, type AuditSummary } from './audits.ts';
import { counted, formatCount, listed } from './format.ts';
import type { ExposedCounts } from './overview.ts';
import type { TaskChange, TaskProblem } from './table.ts';
import { wordsFor } from './tasks.ts';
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
  /** Rows of the table. */
  notChecked: number;
  suggestions: number;
  /** When the audit that `changes` are counted from was started. Null if that is this one. */
  since: string | null;
  changes: Record<TaskChange, number>;
}

const ROW_WORDS: Record<AuditKind, [one: string, many: string]> = {
  vault: ['login', 'logins'],
  cards: ['card', 'cards'],
  emails: ['address', 'addresses'],
};

export interface Answer {
  title: string;
  /** What it must not be read without. */
  caveat: string;
  tone: 'danger' | 'warning' | 'good';
}

/** The worst that is known of the series, which may be more than the audit's own file shows. */
export function answerOf(audit: AuditSummary, { tasks, problems, exposed }: SeriesSummary): Answer {
  const { headline, coincidences, alert } = auditView(audit);
  const rows = (count: number): string => counted(count, ...ROW_WORDS[audit.kind]);
  const secrets = sum(Object.values(exposed));
  if (secrets > 0) {
    const what = listed(
      ITEM_KINDS.filter((kind) => exposed[kind] > 0).map((kind) => countedItems(exposed[kind], kind)),
    );
    const holders = problems.exposed.all;
    const place =
      audit.kind === 'vault' && exposed.card === 0 ? rows(holders) : countedEntries(holders, audit.kind);
    const title = `${what} ${secrets === 1 ? 'is' : 'are'} exposed${holders > secrets ? `, in ${place}` : ''}.`;
    return { title, caveat: '', tone: 'danger' };
  }
  if (problems.malware.all > 0) {
    const title = `${rows(problems.malware.all)} may have been stolen by malware.`;
    return { title, caveat: '', tone: 'danger' };
  }
  if (VERDICTS.some((verdict) => isMatch(verdict) && verdictTotal(audit.totals, verdict) > 0) || alert)
    return { title: headline.title, caveat: coincidences, tone: 'danger' };
  if (headline.tone === 'not-checked') return { title: headline.title, caveat: '', tone: 'warning' };
  const caveat = 'The sources that answered do not know every exposure.';
  if (tasks.all === 0 && headline.tone !== 'possible') return { title: headline.title, caveat, tone: 'good' };
  const title =
    tasks.open > 0
      ? `${rows(tasks.open)} ${tasks.open === 1 ? 'needs' : 'need'} attention.`
      : `${rows(tasks.all)} ${tasks.all === 1 ? 'is' : 'are'} not yet confirmed fixed.`;
  return { title, caveat: `This file had no match. ${caveat}`, tone: 'warning' };
}

/** Such as "3 new" or "4 confirmed fixed". */
export function countedChange(count: number, change: TaskChange, kind: AuditKind): string {
  const words = change === 'new' ? 'new or worse' : wordsFor(kind).status[change].toLowerCase();
  return `${formatCount(count)} ${words}`;
}
