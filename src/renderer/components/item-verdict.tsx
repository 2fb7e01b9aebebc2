import type { ReactNode } from 'react';
import { describeRange, explainRange, type DateRange } from '../../shared/exposures.ts';
import { formatChance } from '../../shared/format.ts';
import type { Item } from '../../shared/items.ts';
import { REASON_WORDS, type Reason } from '../../shared/reasons.ts';
import { VerdictBadge } from './badge.tsx';

/** What a verdict must not be shown without: its reason, its date range or its chance of being a coincidence. */
export function qualifier(item: Item, range: DateRange): { short: string; full: string } | undefined {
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
export function ItemVerdict({ item, range }: { item: Item; range: DateRange }): ReactNode {
  const note = qualifier(item, range);
  return (
    <>
      <VerdictBadge verdict={item.verdict} bare />
      {note && (
        <small className="truncate" title={note.full}>
          {note.short}
        </small>
      )}
    </>
  );
}
