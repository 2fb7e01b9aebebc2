import type { Item } from '../../../shared/items.ts';
import type { Subject } from '../../../shared/tasks.ts';
import { CLEAN_DEVICE } from '../../kinds/addresses/advice.ts';
import { UNANSWERED_REMEDIES } from '../../kinds/ranking.ts';

/** One thing to do, and who needs it. */
export interface Step {
  text: string;
  needs: Need[];
}

export interface Need {
  subject: Subject;
  actions: string[];
  title: string;
  /** An entry's own. */
  addresses?: Item[];
  /** How many rows it stands for, if not one. */
  count?: number;
}

/** What was not checked is counted and listed on its own, and is for whoever runs the audit to put right. */
const LOOK_UPS = Object.values(UNANSWERED_REMEDIES);

/**
 * The main remedy of each row, once, in the order in which to apply them. `needs` come most urgent first. Malware that
 * is still there would take every new password, so cleaning comes before all else, however low its own row ranks.
 */
export function stepsFor(needs: Need[]): Step[] {
  const main = needs.flatMap(
    ({ actions }) => actions.find((action) => action !== CLEAN_DEVICE && !LOOK_UPS.includes(action)) ?? [],
  );
  return [...new Set([CLEAN_DEVICE, ...main])]
    .map((text) => ({ text, needs: needs.filter(({ actions }) => actions.includes(text)) }))
    .filter((step) => step.needs.length > 0);
}
