import type { ReactNode } from 'react';
import { auditView } from '../../shared/audit-view.ts';
import type { AuditSummary } from '../../shared/audits.ts';
import { describeRange, explainRange } from '../../shared/exposures.ts';
import { formatDay } from '../../shared/format.ts';
import type { Item } from '../../shared/items.ts';
import { REASON_WORDS, type Reason } from '../../shared/reasons.ts';
import { isOutstanding, type TaskFacts } from '../../shared/tasks.ts';
import { VerdictBadge } from './badge.tsx';

interface Qualifier {
  short: string;
  full: string;
}

/** What a verdict must not be shown without: its reason, its age, its date range, or a doubt about it. */
export function qualifier(item: Item, audit: AuditSummary, task: TaskFacts): Qualifier | undefined {
  const { range } = audit;
  if (item.foundAt) {
    const day = formatDay(item.foundAt);
    return { short: `Found ${day}`, full: `An earlier audit found it, on ${day}.` };
  }
  const isInMalwareLog = isOutstanding(task.status) && task.reasons.includes('malware');
  if (isInMalwareLog && item.kind === 'password' && item.verdict === 'not-found') {
    return {
      short: 'Malware log',
      full: 'That does not clear it: it is saved with an address that is in a malware log.',
    };
  }
  if (item.reason) {
    const short = item.verdict === 'dictionary' ? 'Look-up still pending' : shortReason(item.reason);
    return { short, full: REASON_WORDS[item.reason] };
  }
  const dates = item.kind === 'email' && item.verdict === 'not-found' && describeRange(range);
  if (dates) return { short: dates, full: explainRange(range) };
  if (item.verdict !== 'possible') return undefined;
  return { short: 'May be a coincidence', full: auditView(audit).coincidences };
}

function shortReason(code: Reason): string {
  // Beside a login, "No credentials" would seem to say that it is blank.
  if (code === 'no-credentials') return 'No source set up';
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll('-', ' ');
}

/** An item's verdict and what qualifies it, for a table's cell. */
export function ItemVerdict({
  item,
  audit,
  task,
}: {
  item: Item;
  audit: AuditSummary;
  task: TaskFacts;
}): ReactNode {
  const note = qualifier(item, audit, task);
  return (
    <>
      <VerdictBadge verdict={item.verdict} hasTask={isOutstanding(task.status)} bare />
      {note && (
        <small className="truncate" title={note.full}>
          {note.short}
        </small>
      )}
    </>
  );
}
