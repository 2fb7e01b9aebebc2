import { describeNew } from '../../shared/changes.ts';
import { counted } from '../../shared/format.ts';
import { KIND_FACTS, takes } from '../../shared/kinds.ts';
import type { NextStep, SeriesOverview, SharedPassword } from '../../shared/overview.ts';

const MOST_STEPS = 4;

/** The card file's own task is urgent too, and has a step of its own. */
function urgentRows({ open, holdsCardData }: SeriesOverview): number {
  return Math.max(0, open.urgent - Number(holdsCardData));
}

/** The few things to do next, most pressing first. Each names the series that needs it most. */
export function nextSteps(all: SeriesOverview[], shared: SharedPassword[], malware?: NextStep): NextStep[] {
  function step(
    action: NextStep['action'],
    weight: (series: SeriesOverview) => number | boolean,
    words: (series: SeriesOverview, name: string) => string,
    audit: 'latest' | 'lastTried' | 'shown' = 'latest',
  ): NextStep | undefined {
    const [worst, ...others] = all
      .filter(weight)
      .sort((first, second) => Number(weight(second)) - Number(weight(first)));
    if (!worst) return undefined;
    const more =
      others.length > 0
        ? ` ${counted(others.length, 'other series needs', 'other series need')} this too.`
        : '';
    return {
      action,
      auditId: worst[audit],
      text: `${words(worst, `“${worst.name}”`)}.${more}`,
    };
  }

  const steps = [
    malware,
    step(
      'changes',
      // Other findings only break a tie.
      (series) => series.newMatches + series.new / (series.new + 1),
      (series, name) => `Look at ${describeNew(series.newMatches, series.new)} in ${name}`,
    ),
    step(
      'open',
      ({ incomplete }) => incomplete,
      (_, name) => `Finish the incomplete audit of ${name}`,
      'lastTried',
    ),
    step(
      'open',
      ({ holdsCardData }) => holdsCardData,
      (_, name) => `Erase the card data that the file of ${name} must not hold`,
    ),
    step(
      'open',
      urgentRows,
      (series, name) =>
        `Fix ${counted(urgentRows(series), ...KIND_FACTS[series.kind].tableRow)} in ${name} now`,
    ),
    step(
      'open',
      // Urgent tasks have a step above, so this one is only for a series with more overdue than that.
      ({ open, overdue }) => (overdue > open.urgent ? overdue : 0),
      ({ overdue }, name) => `Catch up on ${counted(overdue, 'overdue task')} in ${name}`,
    ),
    shared.length > 0 &&
      ({
        action: 'shared-passwords',
        text: `Replace ${counted(shared.length, 'password')} shared between vaults.`,
      } as const),
    step(
      'recheck',
      ({ due }) => due === 'recheck',
      (_, name) => `Re-check ${name}, which is due`,
    ),
    step(
      'new-file',
      ({ due }) => due === 'file',
      (_, name) => `Audit a new file for ${name}, which is due`,
    ),
    step(
      'open',
      ({ marksToReview }) => marksToReview,
      (_, name) => `Review the owners and scope in ${name}`,
    ),
    step(
      'open',
      ({ open }) => open.high,
      ({ open, kind }, name) =>
        `Fix ${counted(open.high, ...KIND_FACTS[kind].tableRow)} in ${name} this week`,
    ),
    step(
      'check-again',
      ({ kind, demo, done }) => takes(kind, 'manager') && !demo && done,
      ({ done }, name) => `Check ${name} again, to confirm ${counted(done, 'task')} marked done`,
    ),
    step(
      'open',
      (series) => !series.incomplete && series.missed,
      ({ missed }, name) => `See why ${counted(missed, 'item was', 'items were')} not checked in ${name}`,
      'shown',
    ),
  ];
  return steps.flatMap((candidate) => candidate || []).slice(0, MOST_STEPS);
}
