// The passwords, people and cards that were exposed in a period, and what became of each.
import { claimsFix } from '../../shared/marks.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { matchOf, secretName } from '../tasks/task-set.ts';
import { decisionInForce, type Secret, type Task } from '../tasks/task.ts';

/** Worst first. `unknown`: it was replaced, by one that no audit has cleared. */
export const OUTCOMES = ['atEnd', 'unknown', 'gone', 'fixed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Exposed {
  kind: ItemKind;
  /** The same wherever the workspace holds it. It is a fingerprint, and so must reach no report. */
  key: string;
  began: 'atStart' | 'opened';
  outcome: Outcome;
}

/** An address never leaves an exposure, so there the user's word is all that can end it. */
function isExposed(secret: Secret): boolean {
  const isDealtWith = secret.kind === 'email' && claimsFix(decisionInForce(secret) ?? null);
  return !secret.isGone && matchOf(secret) === 'exposed' && !isDealtWith;
}

export function isSame(one: Secret, other: Secret): boolean {
  if (one.kind !== other.kind) return false;
  if (one.kind === 'email' || (one.card && one.card.last4 === other.card?.last4)) return true;
  return Object.entries(one.fingerprints).some(([key, print]) => other.fingerprints[key] === print);
}

function outcomeOf(successor: Secret | undefined): Outcome {
  if (!successor || successor.isGone) return 'gone';
  return successor.kind === 'email' || (successor.isClear && !matchOf(successor)) ? 'fixed' : 'unknown';
}

/** Follows one task from the period's start through its later versions. */
export function exposedIn(atStart: Task | undefined, later: Task[]): Exposed[] {
  const followed: (Exposed & { secret: Secret })[] = [];
  for (const [index, task] of [atStart, ...later].entries()) {
    if (!task) continue;
    const left = new Set(task.secrets.filter(isExposed));
    for (const one of followed) {
      const same = [...left].find((secret) => isSame(one.secret, secret));
      if (same && left.delete(same)) Object.assign(one, { secret: same, outcome: 'atEnd' });
      else if (one.outcome === 'atEnd' || one.outcome === 'unknown')
        one.outcome = outcomeOf(task.secrets.find(({ part }) => part === one.secret.part));
    }
    for (const secret of left) {
      const [kind, key] = [secret.kind, secretName(task, secret)];
      followed.push({ kind, key, secret, began: index === 0 ? 'atStart' : 'opened', outcome: 'atEnd' });
    }
  }
  return followed.map(({ secret: _secret, ...exposed }) => exposed);
}
