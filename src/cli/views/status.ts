import type { AuditSummary } from '../../shared/audits.ts';
import { counted } from '../../shared/format.ts';
import type { SeriesOverview } from '../../shared/overview.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import type { Verdict } from '../../shared/verdicts.ts';
import { paragraph, type Style } from '../terminal/layout.ts';

export const DEMO_WARNING =
  'DEMO: answered by the sandbox from invented data. It says nothing of real exposures.';

export const VERDICT_STYLES: Partial<Record<Verdict, Style>> = {
  exposed: 'red',
  dictionary: 'yellow',
  possible: 'yellow',
  'not-checked': 'magenta',
};

function incompleteWarning({ running, stopReason, totals }: AuditSummary): string {
  if (running) return 'INCOMPLETE: another process is still working on it, and these counts lag.';
  const pending = totals.pending > 0 ? `${counted(totals.pending, 'item')} still to be looked up. ` : '';
  return `INCOMPLETE: ${pending}${REASON_WORDS[stopReason ?? 'interrupted']}`;
}

/** What must be said wherever an audit appears. */
export function statusWarnings(audit: AuditSummary): string[] {
  return [audit.demo && DEMO_WARNING, audit.status === 'incomplete' && incompleteWarning(audit)].filter(
    (warning) => warning !== false,
  );
}

export function warningLines(text: string | false): string[] {
  return text ? paragraph(text, { style: ['bold', 'yellow'] }) : [];
}

export function statusLines(audit: AuditSummary): string[] {
  return statusWarnings(audit).flatMap(warningLines);
}

export function statusWord({ demo, running, status }: AuditSummary): string {
  const word = running ? 'RUNNING' : status === 'incomplete' ? 'INCOMPLETE' : 'complete';
  return demo ? `DEMO, ${word}` : word;
}

/** The arguments that audit a series once more. Without --keep, that would end its re-checks. */
export function auditAgain({
  kind,
  manager,
  kept,
}: Pick<SeriesOverview, 'kind' | 'manager' | 'kept'>): string {
  return `${kind} ${manager ? `--from ${manager}` : 'FILE'}${kept ? ' --keep' : ''}`;
}
