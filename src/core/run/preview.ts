import type { Preview } from '../../shared/audits.ts';
import type { Skippable } from '../../shared/kinds.ts';
import { NOTHING_OUTGOING, type Outgoing } from '../../shared/outgoing.ts';
import { sum } from '../../shared/totals.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { gatherLookups, mapLookups, type Lookups } from '../kinds/lookups.ts';
import type { Keys } from '../secrets/keys.ts';
import { addToSample, emptySample, type Sample } from '../series/overlap.ts';
import { namedSources } from '../sources/index.ts';
import { isRemote, type Answers, type Source } from '../sources/source.ts';
import { addAnswer, isAnswered, lookupsFor } from './ask-sources.ts';
import { noSourceNotice, type ChosenSources } from './choose-sources.ts';
import type { ParsedInput, Plan, PlannedItem } from '../kinds/parsed-input.ts';
import { createMeter } from '../progress.ts';

const ROWS_SHOWN = 5;
/** No forecast grows beyond this many items of one look-up. */
const ITEMS_KEPT = 25;

type Counts = Pick<Preview, 'items' | 'reasons' | 'shortCards'>;
type Planned = Omit<
  Preview,
  'name' | 'series' | 'joinedBy' | 'newSeries' | 'extent' | 'files' | 'canKeep'
> & {
  /** A sample of the input's rows, by which its series is recognised. */
  sample: Sample;
};

/** Counts what a run would do, from the very items that it would save. The input is read once for each choice of `skip`. */
export function previewer(
  parsed: ParsedInput,
  { fingerprint }: Keys,
): (skip: Skippable[], sources: ChosenSources) => Promise<Planned> {
  const tallies = new Map<string, ReturnType<typeof count>>();

  return async (skip, sources) => {
    const tally = tallies.get(skip.join()) ?? count(parsed, { skip, fingerprint });
    tallies.set(skip.join(), tally);
    const { lookups, sample, ...saved } = await tally;
    const counts = structuredClone(saved);
    const leftOut = ITEM_KINDS.filter((kind) => sources.isLeftOut(kind) && lookups[kind].length > 0);
    for (const items of leftOut.map((kind) => counts.items[kind]))
      Object.assign(items, { leftOut: items.leftOut + items.toCheck, toCheck: 0 });
    const planned = await forecast(sources, lookups);
    return {
      ...counts,
      ...planned,
      ...namedSources(planned.sources),
      sample,
      kind: parsed.kind,
      entries: sum(parsed.files().map(({ entries }) => entries)),
      notSentReason: sources.notSentReason,
      maxRequests: sources.setup.options.maxRequests ?? null,
      columns: parsed.columns,
      notices: [
        ...parsed.notices(),
        ...[...sources.open.values()].flatMap(({ notices = [] }) => notices),
        ...noSourceNotice(leftOut),
      ],
    };
  };
}

/** Local sources are really asked, on copies of the look-ups, since what they find is not sent. */
async function forecast(
  sources: ChosenSources,
  all: Lookups,
): Promise<Pick<Preview, 'sources' | 'outgoing' | 'requests'>> {
  const lookups = mapLookups(all, (some) => some.map((lookup) => ({ ...lookup })));
  const total = { sources: [] as Preview['sources'], outgoing: { ...NOTHING_OUTGOING }, requests: 0 };
  for (const source of sources.setup.store.sources) {
    const opened = sources.open.get(source);
    const wanted = mapLookups(lookupsFor(source, lookups), (some, kind) =>
      sources.wouldAsk(source, kind) ? some : [],
    );
    if (!isRemote(source)) await opened?.ask(wanted, unsavedAnswers(source, sources));
    const { outgoing = {}, requests = 0 } = source.forecast?.(wanted, sources.setup) ?? {};
    for (const [kind, sent] of Object.entries(outgoing) as [keyof Outgoing, number][])
      total.outgoing[kind] += sent;
    total.requests += requests;
    if (opened) {
      const { location, estimatedHashes } = opened;
      total.sources.push({ id: source.id, location, estimatedHashes, requests });
    }
  }
  return total;
}

function unsavedAnswers(source: Source, sources: ChosenSources): Answers {
  return {
    range: {},
    meter: createMeter(),
    answer(lookup, match) {
      addAnswer(lookup, source.id, match);
      lookup.done = isAnswered(lookup, sources.required(lookup.kind));
    },
    keepPace: () => undefined,
    matchItem() {},
    countSent() {},
    acceptSandbox: () => true,
    missingDetails: async () => [],
    markWithdrawn() {},
    saveDetails() {},
  };
}

async function count(
  parsed: ParsedInput,
  plan: Plan,
): Promise<Counts & { lookups: Lookups; sample: Sample }> {
  const items = Object.fromEntries(
    ITEM_KINDS.map((kind) => [kind, { toCheck: 0, notCheckable: 0, leftOut: 0, skipped: 0 }]),
  ) as Preview['items'];
  const counts: Counts = { items, reasons: [], shortCards: 0 };
  const gathered = gatherLookups();
  const sample = emptySample();
  for await (const batch of parsed.batches(plan)) {
    addToSample(sample, batch.entries ?? [], batch.items);
    for (const item of batch.items) {
      add(counts, item);
      // A few items of each look-up are enough to count the requests.
      if (item.lookup && gathered.add(item.lookup).items.length < ITEMS_KEPT)
        gathered.add(item.lookup, item.number);
    }
  }
  counts.reasons.sort((first, second) => second.count - first.count);
  return { ...counts, lookups: gathered.lookups(), sample };
}

function add(tally: Counts, { kind, row, verdict, reason, lookup, isShortCard }: PlannedItem): void {
  if (isShortCard) tally.shortCards++;
  const counts = tally.items[kind];
  if (lookup) counts.toCheck++;
  else if (reason === 'left-out') counts.leftOut++;
  else {
    counts[verdict === 'skipped' ? 'skipped' : 'notCheckable']++;
    const same = tally.reasons.find((other) => other.kind === kind && other.reason === reason);
    if (!same && reason) tally.reasons.push({ kind, reason, count: 1, rows: [row] });
    else if (same && same.count++ < ROWS_SHOWN) same.rows.push(row);
  }
}
