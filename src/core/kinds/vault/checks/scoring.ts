import { isWeak } from '../../../../shared/findings.ts';
import type { Strength } from '../../../store/item-writer.ts';
import type { PlannedItem, Unscored } from '../../../run/intake.ts';
import type { AnswerLog } from '../../../run/answer-log.ts';
import type { Meter } from '../../../run/progress.ts';
import { inSlices } from '../../../run/slices.ts';
import { createScorer } from './strength.ts';

/** These hold the first request up by a twentieth of a second. */
const ALWAYS_FIRST = 250;
/** Scoring is finished even after a cancel, so little is put off. */
const MOST_PUT_OFF = 10_000;

export type LaterScoring = (answers: AnswerLog) => Promise<void>;

interface ToScore {
  item: PlannedItem;
  password: Unscored;
}

function toScore(items: PlannedItem[]): ToScore[] {
  return items.flatMap((item) => (item.unscored ? [{ item, password: item.unscored }] : []));
}

/**
 * Splits the scoring into what is done before the audit is saved and what can overlap the network.
 * A kill loses what is not yet scored, so the shortest passwords, which are the likeliest to be weak, go first.
 */
function split(all: ToScore[]): { first: ToScore[]; later: ToScore[] } {
  const lengthOf = ({ password }: ToScore): number => password.readings[0]?.length ?? 0;
  const ordered = all.toSorted((first, second) => lengthOf(first) - lengthOf(second));
  const count = Math.max(ALWAYS_FIRST, all.length - MOST_PUT_OFF);
  return { first: ordered.slice(0, count), later: ordered.slice(count) };
}

/** Sets the strength of the items that cannot wait, and gives the scoring of the rest. */
export async function scoreUpFront(
  items: PlannedItem[],
  { overlaps, signal, meter }: { overlaps: boolean; signal: AbortSignal | undefined; meter: Meter },
): Promise<LaterScoring> {
  const score = createScorer();
  const all = toScore(items);
  const { first, later } = overlaps ? split(all) : { first: all, later: [] };
  meter.start('reading', first.length);
  await inSlices(first, ({ item, password }) => {
    if (signal?.aborted || !item.password) return;
    if (isWeak(Object.assign(item.password, score(password)))) item.findings.push('weak');
    meter.advance();
  });
  return scoringLater(later, score);
}

/** For items that are already saved. */
export function scoreAgain(items: PlannedItem[]): LaterScoring {
  return scoringLater(toScore(items), createScorer());
}

function scoringLater(work: ToScore[], score: (password: Unscored) => Strength): LaterScoring {
  return (answers) =>
    inSlices(work, ({ item, password }) => {
      const strength = score(password);
      answers.write((writer) => {
        writer.setStrength(item.number, strength);
        if (isWeak(strength)) writer.addFinding(item.number, 'weak');
      });
    });
}
