import { ITEM_KIND_WORDS, MAX_CONCURRENCY, type Preview } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { Notice } from '../../shared/notice.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import type { SourceId, SourceOptions } from '../../shared/source-use.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import type { Access, RunOptions } from '../engine-inputs.ts';
import {
  isRemote,
  type OpenSource,
  type Setup,
  type Source,
  type StoreWithSources,
} from '../sources/source.ts';
import { readSettings } from '../store/settings.ts';
import { requireCorpusSetting } from '../store/shared-settings.ts';

/** Who answers in one run. */
export interface ChosenSources extends AsyncDisposable {
  setup: Setup;
  /** The sources that can be asked now, in order. */
  open: Map<Source, OpenSource>;
  /** The options that chose them, for the audit to keep. */
  remembered: SourceOptions;
  /** Why nothing will be sent, if so. */
  notSentReason: Preview['notSentReason'];
  /** Every one of these must answer before an item is `not-found`. With none, no item can be. */
  required(kind: ItemKind): Source[];
  /** Why the kind's look-ups cannot be finished in this run, whatever the open sources say. */
  waitReason(kind: ItemKind): PendingReason | undefined;
  isLeftOut(kind: ItemKind): boolean;
  /** Whether the source would be sent the kind's look-ups, now or when the audit is finished. */
  wouldAsk(source: Source, kind: ItemKind): boolean;
}

interface Subject {
  /** The kinds of look-up that there may be to ask. */
  kinds: readonly ItemKind[];
  sample?: boolean;
  /** What earlier runs of the audit asked. An outage or a missing account must not lower what counts as checked. */
  asked?: SourceId[];
  earlier?: SourceOptions;
}

export async function chooseSources(
  store: StoreWithSources,
  { kinds, sample = false, asked = [], earlier = {} }: Subject,
  access: Access,
  options: RunOptions,
): Promise<ChosenSources> {
  const namesCorpus = options.corpusPath !== undefined || earlier.corpusPath !== undefined;
  if (kinds.includes('password') && !sample && !namesCorpus) requireCorpusSetting(store.folder);
  const settings = readSettings(store.db);
  const { offline, concurrency = settings.concurrency } = options;
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY) {
    throw new UserError(
      'bad-concurrency',
      'The concurrency is out of range.',
      `Give a whole number from 1 to ${MAX_CONCURRENCY}.`,
    );
  }
  const setup = { store, access, settings, sample, earlier, options: { ...options, concurrency } };
  const chosen = store.sources.filter(
    (source) => kinds.some((kind) => source.takes[kind]) && source.isChosen(setup),
  );

  await using resources = new AsyncDisposableStack();
  const open = new Map<Source, OpenSource>();
  for (const source of chosen) {
    if (offline && isRemote(source)) continue;
    open.set(
      source,
      resources.adopt(await source.open(setup), (opened) => opened.close?.()),
    );
  }

  const canClear = (source: Source, kind: ItemKind): boolean =>
    Boolean(source.takes[kind]) && !(source.matchesOnly ?? open.get(source)?.matchesOnly);
  const hasSource = (kind: ItemKind): boolean => chosen.some((source) => canClear(source, kind));
  const isStillWanted = (source: Source): boolean =>
    asked.includes(source.id) && (chosen.includes(source) || source.missingReason !== undefined);
  const required = (kind: ItemKind): Source[] =>
    store.sources.filter((source) => canClear(source, kind) && (open.has(source) || isStillWanted(source)));
  const isLeftOut = (kind: ItemKind): boolean =>
    !hasSource(kind) && required(kind).length === 0 && chosen.some(({ standsAlone }) => standsAlone);

  const given = store.sources.flatMap(({ option }) =>
    option && options[option] !== undefined ? [[option, options[option]]] : [],
  );

  const opened = resources.move();
  return {
    setup,
    open,
    remembered: { ...earlier, ...(Object.fromEntries(given) as SourceOptions) },
    notSentReason: offline ? 'offline' : chosen.some(isRemote) ? null : 'no-credentials',
    required,
    isLeftOut,
    waitReason(kind) {
      const closed = required(kind).find((source) => !open.has(source));
      if (!closed && required(kind).length > 0) return undefined;
      return offline ? 'offline' : (closed?.missingReason ?? 'no-credentials');
    },
    wouldAsk: (source, kind) =>
      chosen.includes(source) || (source.missingReason !== undefined && !hasSource(kind) && !isLeftOut(kind)),
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}

export function noSourceNotice(kinds: ItemKind[]): Notice[] {
  if (kinds.length === 0) return [];
  const what = kinds.map((kind) => ITEM_KIND_WORDS[kind].many).join(' and ');
  const text = `The ${what} are left out and not checked. Only an exposure service can look them up, and no account with one is set.`;
  return [{ code: 'no-source', text }];
}
