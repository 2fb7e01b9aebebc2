import { isWeak } from '../../../../shared/findings.ts';
import type { Strength } from '../../../store/item-writer.ts';
import type { PlannedItem, Unscored } from '../../../run/intake.ts';
import type { AnswerLog } from '../../../run/answer-log.ts';
import type { Meter } from '../../../run/progress.ts';
import { inSlices } from '../../../run/slices.ts';
import { startThread } from '../../../threads.ts';
import { createScorer } from './strength.ts';

/** These hold the first request up by a twentieth of a second. */
const ALWAYS_FIRST = 250;
/** Scoring is finished even after a cancel, so little is put off. */
const MOST_PUT_OFF = 10_000;
/** Fewer are scored sooner than a thread starts. */
const FEWEST_FOR_THREAD = 500;
const PASSWORDS_PER_MESSAGE = 200;
/** So that the thread has its next ones while this one is busy. */
const MESSAGES_AHEAD = 3;
/** What a thread scores in about the time that the vault takes to plan. */
const SHARE_AHEAD = 1 / 3;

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

/** Has a thread score a share of a large vault while this one plans it. What is late, or fails, is scored in its turn. */
export function scoreAhead(passwords: Unscored[]): void {
  if (passwords.length <= MOST_PUT_OFF) return;
  const share = passwords.slice(-passwords.length * SHARE_AHEAD);
  async function scoreShare(): Promise<void> {
    await using thread = startThread<Unscored[], Strength[]>('scoring-thread');
    const strengths = await thread.ask(share);
    share.forEach((password, index) => (password.scored = strengths[index]));
  }
  scoreShare().catch(() => undefined);
}

/** Sets the strength of the items that cannot wait, and gives the scoring of the rest. */
export async function scoreUpFront(
  items: PlannedItem[],
  { overlaps, signal, meter }: { overlaps: boolean; signal: AbortSignal | undefined; meter: Meter },
): Promise<LaterScoring> {
  const all = toScore(items);
  const { first, later } = overlaps ? split(all) : { first: all, later: [] };
  meter.start('reading', first.length);
  await scoreAll(first, { onBothCores: true, signal }, (item, strength) => {
    if (item.password && isWeak(Object.assign(item.password, strength))) item.findings.push('weak');
    meter.advance();
  });
  return scoringLater(later);
}

/** For items that are already saved. */
export function scoreAgain(items: PlannedItem[]): LaterScoring {
  return scoringLater(toScore(items));
}

/** Leaves this thread free for the network's replies. */
function scoringLater(work: ToScore[]): LaterScoring {
  return (answers) =>
    scoreAll(work, { onBothCores: false }, ({ number }, strength) =>
      answers.write((writer) => {
        writer.setStrength(number, strength);
        if (isWeak(strength)) writer.addFinding(number, 'weak');
      }),
    );
}

async function scoreAll(
  work: ToScore[],
  { onBothCores, signal }: { onBothCores: boolean; signal?: AbortSignal | undefined },
  record: (item: PlannedItem, strength: Strength) => void,
): Promise<void> {
  if (work.length === 0) return;
  // Each thread takes the next that is left.
  const left = (function* () {
    for (const next of work) {
      if (signal?.aborted) return;
      if (next.password.scored) record(next.item, next.password.scored);
      else yield next;
    }
  })();
  const scoreHere = (): Promise<void> => {
    const score = createScorer();
    return inSlices(left, ({ item, password }) => record(item, score(password)));
  };
  if (work.length < FEWEST_FOR_THREAD) return scoreHere();

  await using thread = startThread<Unscored[], Strength[]>('scoring-thread');
  async function scoreThere(): Promise<void> {
    for (;;) {
      const some = Array.from({ length: PASSWORDS_PER_MESSAGE }, () => left.next().value ?? []).flat();
      if (some.length === 0) return;
      const strengths = await thread.ask(some.map(({ password }) => password));
      some.forEach(({ item }, index) => record(item, strengths[index] as Strength));
    }
  }
  try {
    await Promise.all([...Array.from({ length: MESSAGES_AHEAD }, scoreThere), onBothCores && scoreHere()]);
  } finally {
    left.return();
  }
}
