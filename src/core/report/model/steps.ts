import type { Item } from '../../../shared/items.ts';
import type { Remedy } from '../../../shared/remedies.ts';
import type { Subject } from '../../../shared/tasks.ts';

/** One thing to do, and who needs it. */
export interface Step {
  remedy: Remedy;
  needs: Need[];
}

export interface Need {
  subject: Subject;
  remedies: Remedy[];
  title: string;
  /** An entry's own. */
  addresses?: Item[];
  /** How many rows it stands for, if not one. */
  count?: number;
}

/** What was not checked is counted and listed on its own, and is for whoever runs the audit to put right. */
const LOOK_UPS: Remedy[] = ['finish-audit', 'audit-again'];

/**
 * The main remedy of each row, once, in the order in which to apply them. `needs` come most urgent first. Malware that
 * is still there would take every new password, so cleaning comes before all else, however low its own row ranks.
 */
export function stepsFor(needs: Need[]): Step[] {
  const main = needs.flatMap(
    ({ remedies }) => remedies.find((one) => one !== 'clean-device' && !LOOK_UPS.includes(one)) ?? [],
  );
  return [...new Set<Remedy>(['clean-device', ...main])]
    .map((remedy) => ({ remedy, needs: needs.filter(({ remedies }) => remedies.includes(remedy)) }))
    .filter((step) => step.needs.length > 0);
}
