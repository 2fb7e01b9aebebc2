// What a thread does with an input that was `deferred`.
import type { ItemWriter } from '../store/item-writer.ts';
import type { Batch, Plan, VaultToPlan } from './parsed-input.ts';
import { partsToScore, scoreSaver } from './vault/checks/scoring.ts';
import { planVault } from './vault/plan.ts';
import { redactionFor } from './vault/redaction.ts';

export function planInFull(vault: VaultToPlan, plan: Plan): Batch {
  return planVault(vault, redactionFor(vault.entries), plan).secondPass();
}

/** Scores a part at a time, and gives what saves each. */
export async function* scoreInParts({ items }: Batch): AsyncGenerator<(writer: ItemWriter) => void> {
  // Only now, so that its word lists do not delay the saving of the rows.
  const score = (await import('./vault/checks/strength.ts')).createScorer();
  for (const part of partsToScore(items)) yield scoreSaver(part.map((item) => [item, score(item.unscored)]));
}
