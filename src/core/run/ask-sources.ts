// Asks the chosen sources in turn, and joins their answers into verdicts.

import type { Notice } from '../../shared/notice.ts';
import { SOURCE_NAMES, type SourceId } from '../../shared/source-use.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { mapLookups, type Lookups, type Match, type Pending } from '../kinds/lookups.ts';
import type { Meter } from '../progress.ts';
import type { Keys } from '../secrets/keys.ts';
import { describeFromCache, isFresh, rememberExposure } from '../sources/exposure-cache.ts';
import { isRemote, type Answers, type OpenSource, type Reasons, type Source } from '../sources/source.ts';
import type { StoredAudit, StoredSource } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { describeAuditExposure } from '../store/exposures.ts';
import type { AnswerLog } from './answer-log.ts';
import type { ChosenSources } from './choose-sources.ts';

/** One process's turn at an audit, which it holds the lock of. */
export interface Run {
  store: Store;
  audit: StoredAudit;
  keys: Keys;
  sources: ChosenSources;
  meter: Meter;
}

/** What is still to be put to a source. A local one costs nothing and may have grown, so it is asked again. */
export function lookupsFor(source: Source, lookups: Lookups): Lookups {
  const isWanted = ({ done, answeredBy }: Pending): boolean =>
    !done && !(isRemote(source) && answeredBy.includes(source.id));
  return mapLookups(lookups, (all, kind) => (source.takes[kind] ? all.filter(isWanted) : []));
}

const sourceLists = new Map<string, SourceId[]>();

/** A million look-ups share the few lists that there are. */
function withSource(earlier: SourceId[], source: SourceId): SourceId[] {
  const key = `${earlier.join()},${source}`;
  if (!sourceLists.has(key)) sourceLists.set(key, [...earlier, source]);
  return sourceLists.get(key) as SourceId[];
}

/** Notes one source's answer on the look-up. */
export function addAnswer(lookup: Pending, source: SourceId, match: Match | undefined): void {
  const isFirst = !lookup.answeredBy.includes(source);
  if (isFirst) lookup.answeredBy = withSource(lookup.answeredBy, source);
  if (match && (isFirst || match.verdict === 'exposed')) lookup.match = { ...match, source };
}

/** An exposed look-up needs no more asking. Any other needs every required source. */
export function isAnswered({ match, answeredBy }: Pending, required: Source[]): boolean {
  return (
    match?.verdict === 'exposed' ||
    (required.length > 0 && required.every(({ id }) => answeredBy.includes(id)))
  );
}

/** Gives the reason for each kind that still has look-ups pending. */
export async function askSources(run: Run, lookups: Lookups, log: AnswerLog): Promise<Reasons> {
  const { audit, sources } = run;
  const { signal } = sources.setup.options;
  const required = new Map(ITEM_KINDS.map((kind) => [kind, sources.required(kind)]));
  const reasons: Reasons = {};

  function save(lookup: Pending, requests: number): void {
    const { items, serial, answeredBy, match } = lookup;
    const done = (lookup.done = isAnswered(lookup, required.get(lookup.kind) ?? []));
    log.write((writer) => {
      if (match || (!done && serial === undefined))
        for (const item of items) writer.answer(item, { ...(match ?? NO_VERDICT), answeredBy }, !done);
      else if (serial === undefined) for (const item of items) writer.answerNotFound(item, answeredBy);
      else if (done) writer.answerCardLookup(serial, answeredBy);
    }, requests);
  }

  for (const [source, opened] of sources.open) {
    // After a cancel, local sources are still asked: the built-in list takes no time, and a corpus stops by itself.
    if (signal?.aborted && isRemote(source)) break;
    const wanted = lookupsFor(source, lookups);
    if (source.forecast) run.meter.start('looking-up', source.forecast(wanted, sources.setup).requests);
    const failures = await opened.ask(wanted, answersFor(run, source, opened, log, save));
    for (const kind of ITEM_KINDS) {
      if (wanted[kind].some(({ answeredBy }) => !answeredBy.includes(source.id)))
        reasons[kind] = failures[kind] ?? reasons[kind];
    }
    reasons.details ??= failures.details;
    if (ITEM_KINDS.some((kind) => wanted[kind].length > 0)) addNotices(audit, opened.notices ?? []);
  }

  for (const kind of ITEM_KINDS) {
    // Finishes the look-ups that waited only for a source that the user has since turned off.
    for (const lookup of lookups[kind])
      if (!lookup.done && isAnswered(lookup, required.get(kind) ?? [])) save(lookup, 0);
    const reason = signal?.aborted ? 'cancelled' : (reasons[kind] ?? sources.waitReason(kind) ?? 'no-answer');
    reasons[kind] = lookups[kind].every(({ done }) => done) ? undefined : reason;
  }
  return reasons;
}

const NO_VERDICT = { verdict: 'not-checked', source: null } as const;

function answersFor(
  { store, audit, meter }: Run,
  source: Source,
  { location, estimatedHashes }: OpenSource,
  log: AnswerLog,
  save: (lookup: Pending, requests: number) => void,
): Answers {
  const uses = audit.sources.filter(({ id }) => id === source.id);
  const use = uses.find(
    (other) => other.location === location && other.estimatedHashes === estimatedHashes,
  ) as StoredSource;

  const hasAnswered = (): boolean => uses.some(({ answered }) => answered.length > 0);

  function markAnswered({ kind }: Pending): void {
    if (use.answered.includes(kind)) return;
    // The sandbox is one source, whichever port it was given.
    if (use.answered.length === 0 && hasAnswered() && !(audit.demo && isRemote(source))) {
      const text = `${SOURCE_NAMES[source.id]}: the audit was finished with another ${isRemote(source) ? 'address' : 'copy'} than the one that gave its first answers, so each gave only some of them.`;
      addNotices(audit, [{ code: `${source.id}-changed`, text }]);
    }
    use.answered.push(kind);
  }

  return {
    range: audit.range,
    meter,
    keepPace: log.keepPace,
    answer(lookup, match, coincidences = 0) {
      if (lookup.done) return;
      if (audit.coincidences !== undefined) audit.coincidences += coincidences;
      markAnswered(lookup);
      addAnswer(lookup, source.id, match);
      save(lookup, isRemote(source) ? 1 : 0);
    },
    matchItem(lookup, item, match) {
      markAnswered(lookup);
      const answer = { ...match, source: source.id, answeredBy: [...lookup.answeredBy, source.id] };
      log.write((writer) => writer.answer(item, answer, false));
    },
    countSent(kind, count = 1) {
      audit.sent[kind] += count;
    },
    // Only an audit that was aimed at the sandbox from the start can become a demo.
    acceptSandbox: () => (audit.demo ||= use.fromStart && !hasAnswered()),
    async missingDetails() {
      await log.flush();
      return describeFromCache(store, audit, (cached) => isFresh(store, cached));
    },
    markWithdrawn: (id) => void (audit.withdrawnExposures ??= []).push(id),
    saveDetails(record, sandbox) {
      log.write(() => {
        const cached = rememberExposure(store, record, location ?? source.id, sandbox);
        describeAuditExposure(store.db, audit.number, record.id, cached);
      }, 1);
    },
  };
}

/** A notice replaces an earlier one of its code. */
export function addNotices(audit: StoredAudit, notices: Notice[]): void {
  const others = audit.sourceNotices.filter(({ code }) => !notices.some((notice) => notice.code === code));
  audit.sourceNotices = [...others, ...notices];
}
