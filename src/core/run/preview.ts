import type { Preview, Skippable } from '../../shared/audits.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { expectedProbes } from '../sources/service/lookups/confirmed.ts';
import type { Circumstances } from './circumstances.ts';
import { planWithoutSaving, type Intake, type PlannedItem } from './intake.ts';
import { askCorpus } from '../sources/corpus/ask-corpus.ts';
import { noLookups, outgoingOf, addPending, requestCount, type PendingLookups } from './pending-lookups.ts';

const ROWS_SHOWN = 5;

type Tally = Pick<Preview, 'items' | 'reasons' | 'shortCards'> & { pending: PendingLookups };
type Planned = Omit<Preview, 'name' | 'series' | 'joinedBy' | 'newSeries' | 'files' | 'canKeep'>;

/** Counts what a run would do, from the very items that it would save. The input is read once for each choice of `skip`. */
export function previewer(
  intake: Intake,
): (skip: Skippable[], circumstances: Circumstances) => Promise<Planned> {
  const tallies = new Map<string, Promise<Tally>>();

  return async (skip, { corpus, online, heldBack }) => {
    const tally = tallies.get(skip.join()) ?? count(intake, skip);
    tallies.set(skip.join(), tally);
    const { pending, ...counts } = await tally;
    const passwords = new Map(pending.passwords);
    if (corpus) await askCorpus(corpus, passwords, { isLastWord: !online });
    const outgoing = outgoingOf({ ...pending, passwords });
    outgoing.probes = expectedProbes(outgoing, online?.concurrency);
    return {
      ...counts,
      kind: intake.kind,
      entries: intake.files().reduce((sum, { entries }) => sum + entries, 0),
      service: online?.baseUrl ?? null,
      heldBack,
      outgoing,
      requests: requestCount(outgoing),
      corpus: corpus?.description ?? null,
      columns: intake.columns,
      notices: [...intake.notices(), ...(corpus?.notices ?? [])],
    };
  };
}

async function count(intake: Intake, skip: Skippable[]): Promise<Tally> {
  const items = Object.fromEntries(
    ITEM_KINDS.map((kind) => [kind, { toCheck: 0, notCheckable: 0, leftOut: 0, skipped: 0 }]),
  ) as Preview['items'];
  const tally: Tally = { items, reasons: [], shortCards: 0, pending: noLookups() };
  for await (const batch of intake.batches(planWithoutSaving(skip))) {
    for (const item of batch.items) add(tally, item);
  }
  tally.reasons.sort((first, second) => second.count - first.count);
  return tally;
}

function add(tally: Tally, { number, kind, row, verdict, reason, lookup, isShortCard }: PlannedItem): void {
  if (isShortCard) tally.shortCards++;
  const counts = tally.items[kind];
  if (lookup) {
    counts.toCheck++;
    // One card of each prefix is enough to count the requests.
    if (lookup.kind !== 'card' || !tally.pending.cards.has(lookup.prefix))
      addPending(tally.pending, number, lookup);
    return;
  }
  if (reason === 'left-out') {
    counts.leftOut++;
    return;
  }
  counts[verdict === 'skipped' ? 'skipped' : 'notCheckable']++;
  const same = tally.reasons.find((other) => other.kind === kind && other.reason === reason);
  if (!same && reason) tally.reasons.push({ kind, reason, count: 1, rows: [row] });
  else if (same && same.count++ < ROWS_SHOWN) same.rows.push(row);
}
