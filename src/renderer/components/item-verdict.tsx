import type { ReactNode } from 'react';
import { describeRange, explainRange, type DateRange } from '../../shared/exposures.ts';
import { formatChance, formatDay } from '../../shared/format.ts';
import type { Item } from '../../shared/items.ts';
import { REASON_WORDS, type Reason } from '../../shared/reasons.ts';
import { isOutstanding, type TaskFacts } from '../../shared/tasks.ts';
import { VerdictBadge } from './badge.tsx';

interface Qualifier {
  short: string;
  full: string;
  isWarning?: true;
}

/** What a verdict must not be shown without: its reason, its age, its date range, or a doubt about it. */
export function qualifier(item: Item, range: DateRange, task: TaskFacts): Qualifier | undefined {
  if (item.foundAt) {
    const day = formatDay(item.foundAt);
    return { short: `Found ${day}`, full: `An earlier audit found it, on ${day}.` };
  }
  const isInMalwareLog = isOutstanding(task.status) && task.reasons.includes('malware');
  if (isInMalwareLog && item.kind === 'password' && item.verdict === 'not-found') {
    return {
      short: 'Malware log',
      full: 'That does not clear it: it is saved with an address that is in a malware log.',
      isWarning: true,
    };
  }
  if (item.reason) {
    const short = item.verdict === 'dictionary' ? 'Look-up still pending' : shortReason(item.reason);
    return { short, full: REASON_WORDS[item.reason] };
  }
  const dates = item.kind === 'email' && item.verdict === 'not-found' && describeRange(range);
  if (dates) return { short: dates, full: explainRange(range) };
  if (typeof item.card?.coincidence !== 'number') return undefined;
  const chance = formatChance(item.card.coincidence);
  return {
    short: 'May be a coincidence',
    full: `Chance alone would match ${chance} of clean cards with this prefix. That is not the chance that this match is false.`,
  };
}

function shortReason(code: Reason): string {
  // Beside a login, "No credentials" would seem to say that it is blank.
  if (code === 'no-credentials') return 'No source set up';
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll('-', ' ');
}

/** For a table's cell. */
export function ItemVerdict({
  item,
  range,
  task,
}: {
  item: Item;
  range: DateRange;
  task: TaskFacts;
}): ReactNode {
  const note = qualifier(item, range, task);
  return (
    <>
      <VerdictBadge verdict={item.verdict} hasTask={isOutstanding(task.status)} bare />
      {note && (
        <small className={note.isWarning ? 'truncate ink tone-danger' : 'truncate'} title={note.full}>
          {note.short}
        </small>
      )}
    </>
  );
}
