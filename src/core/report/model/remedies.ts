import { FINDING_TYPES } from '../../../shared/findings.ts';
import { isOpen, type FixRow, type Item } from '../../../shared/items.ts';
import { isInForce } from '../../../shared/marks.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { rankingOf } from '../../kinds/item-ranking.ts';
import { UNANSWERED_REMEDIES } from '../../kinds/ranking.ts';

/** One thing to do, and how many entries, cards or addresses need it. */
export interface Remedy {
  text: string;
  entries: number;
  items: number;
  /** The urgency of the most urgent of them for which it is the first step, or 0. */
  leads: number;
}

/** What was not checked is counted and listed on its own, and is for whoever runs the audit to put right. */
function isRemedy(action: string): boolean {
  return !Object.values(UNANSWERED_REMEDIES).includes(action);
}

/** A decision on a match leaves the item's findings open. */
export function openActions(item: Item): string[] {
  if (!isInForce(item.decision)) return rankingOf(item).actions;
  const findings = isMatch(item.verdict) ? item.findings : [];
  return [...new Set(findings.flatMap((finding) => FINDING_TYPES[finding].remedy))];
}

/** The most urgent remedy comes first: a vault's entries by rank, and then by their points the items that are added. */
export function remedyCounter(fixRows: FixRow[]): { add(item: Item): void; remedies(): Remedy[] } {
  const tallies = new Map<string, Remedy & { urgency: number }>();
  function count(actions: string[], subject: 'entries' | 'items', urgency: number): void {
    for (const [step, text] of actions.filter(isRemedy).entries()) {
      const tally = tallies.get(text) ?? { text, entries: 0, items: 0, leads: 0, urgency };
      tallies.set(text, tally);
      tally[subject]++;
      if (step === 0) tally.leads = Math.max(tally.leads, urgency);
      tally.urgency = Math.max(tally.urgency, urgency);
    }
  }
  for (const { actions, rank } of fixRows.filter(isOpen))
    count(actions, 'entries', Number.MAX_SAFE_INTEGER - (rank ?? 0));
  return {
    add: (item) => count(openActions(item), 'items', rankingOf(item).points),
    remedies: () =>
      [...tallies.values()].sort(
        (first, second) => second.urgency - first.urgency || second.leads - first.leads,
      ),
  };
}
