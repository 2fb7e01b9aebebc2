import type { Strength } from '../../store/item-writer.ts';
import type { PlannedItem, Unscored } from '../intake/intake.ts';
import type { AnswerLog } from '../lookups/answer-log.ts';
import type { Meter } from '../progress.ts';
import { inSlices } from '../slices.ts';
import { createScorer, isWeak } from './strength.ts';

/** So many take about a third of a second, which is worth waiting for: a kill then loses no rating. */
const ALWAYS_FIRST = 2000;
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

/** Mixed all through, as a generator writes and a person seldom does. It only sets the order of work. */
function looksGenerated(password: string): boolean {
  const runs = password.match(/[a-z]+|[A-Z]+|\d+|[^a-zA-Z\d]+/g)?.length ?? 0;
  return password.length >= 12 && runs >= 6;
}

/**
 * Splits the scoring into what is done before the audit is saved and what can overlap the network.
 * A kill loses what is not yet scored, so the passwords likeliest to be weak go first.
 */
function split(all: ToScore[]): { first: ToScore[]; later: ToScore[] } {
  if (all.length <= ALWAYS_FIRST) return { first: all, later: [] };
  const textOf = ({ password }: ToScore): string => password.readings[0] ?? '';
  const { chosen = [], generated = [] } = Object.groupBy(all, (entry) =>
    looksGenerated(textOf(entry)) ? 'generated' : 'chosen',
  );
  const ordered = chosen
    .sort((first, second) => textOf(first).length - textOf(second).length)
    .concat(generated);
  const count = Math.max(0, all.length - MOST_PUT_OFF);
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
