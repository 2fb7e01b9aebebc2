import { kindTotal } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { describeOutgoing, type Outgoing } from '../../shared/outgoing.ts';
import { sum } from '../../shared/totals.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { mapLookups, type LookupGatherer, type Lookups } from '../kinds/lookups.ts';
import type { Reasons } from '../sources/source.ts';
import { logActivity } from '../store/activity.ts';
import { findAudit, saveAudit } from '../store/audits.ts';
import { leaveOutPending } from '../store/pending.ts';
import { createAnswerLog, type AnswerLog } from './answer-log.ts';
import { addNotices, askSources, type Run } from './ask-sources.ts';
import { listsForAudit } from './check-sites.ts';
import { noSourceNotice } from './choose-sources.ts';
import { finishInterrupted, finishRun } from './finish.ts';

/** What is left to do once the whole input has been read. */
export interface Work {
  lookups: Lookups;
  carriedOf?: LookupGatherer['carriedOf'];
  /** What was put off until the network is busy: scoring, and perhaps the saving of the rows. */
  alongside?: (log: AnswerLog) => Promise<void>;
}

/** Does the work that `prepare` gives, which is none after a cancel. However that ends, the audit is left complete or ready to be resumed. */
export async function runAudit(run: Run, prepare: () => Promise<Work | null> | Work): Promise<void> {
  const { store, audit, meter, sources } = run;
  const sentBefore = { ...audit.sent };
  meter.auditId = audit.id;
  recordSources(run);
  audit.maxRequests = sources.setup.options.maxRequests;
  audit.state = 'running';
  saveAudit(store.db, audit);
  try {
    const work = await prepare();
    const reasons = work ? await lookUp(run, work) : {};
    meter.start('finishing', null);
    const siteLists = await listsForAudit(store, audit, sources.setup.access, sources.setup.options);
    await finishRun(store, audit, {
      reasons,
      siteLists,
      carriedOf: work?.carriedOf,
      cutShort: sources.setup.options.signal?.aborted ? 'cancelled' : undefined,
    });
  } catch (error) {
    // A refused input is no interruption: the caller decides what becomes of the audit.
    if (error instanceof UserError && !audit.imported) throw error;
    try {
      finishInterrupted(store, { ...findAudit(store.db, audit.id), sent: audit.sent });
    } catch {
      // The first error is the one to tell of. The next process to open the folder recovers the audit.
    }
    throw error;
  }
  logActivity(store, 'look-up', audit.id, describeRun(run, sentBefore));
}

/** Stores the chosen sources before any is asked, so that a killed audit is finished with the same ones. */
function recordSources({ audit, sources }: Run): void {
  // Only a new audit is already running. One that is resumed has been marked as stopped or complete.
  const fromStart = audit.state === 'running';
  audit.sourceOptions = sources.remembered;
  for (const [{ id }, { location, estimatedHashes, compact }] of sources.open) {
    const isKnown = audit.sources.some(
      (use) => use.id === id && use.location === location && use.estimatedHashes === estimatedHashes,
    );
    if (!isKnown) audit.sources.push({ id, location, estimatedHashes, compact, answered: [], fromStart });
  }
  for (const { id } of ITEM_KINDS.flatMap((kind) => sources.required(kind))) {
    if (!audit.sources.some((use) => use.id === id))
      audit.sources.push({ id, location: null, answered: [], fromStart });
  }
}

async function lookUp(run: Run, { lookups, carriedOf, alongside }: Work): Promise<Reasons> {
  const { store, audit, sources } = run;
  const leftOut = ITEM_KINDS.filter((kind) => sources.isLeftOut(kind));
  const toAsk = mapLookups(lookups, (all, kind) => (leftOut.includes(kind) ? [] : all));

  const log = createAnswerLog(store.db, audit, toAsk.password.length, carriedOf);
  log.write(() => {
    const givenUp = leftOut.filter((kind) => leaveOutPending(store.db, audit.number, kind) > 0);
    addNotices(audit, noSourceNotice(givenUp));
  });
  if (audit.imported) await log.flush();
  const working = alongside?.(log);
  working?.catch(log.threadFailed);
  // Both run to their end before a fault of either is thrown, so that nothing writes after the audit is closed.
  const [asked, checked] = await Promise.allSettled([askSources(run, toAsk, log), working]);
  await log.flush();
  if (asked.status === 'rejected') throw asked.reason;
  if (checked.status === 'rejected') throw checked.reason;
  return asked.value;
}

function describeRun({ audit }: Run, before: Outgoing): string {
  const sent = describeOutgoing(audit.sent)
    .map(({ kind, name, count }) => ({
      name: name.charAt(0).toLowerCase() + name.slice(1),
      count: count - before[kind],
    }))
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => `${name}: ${count}`);
  const items = sum(ITEM_KINDS.map((kind) => kindTotal(audit.totals, kind)));
  const outcome =
    audit.state === 'complete'
      ? `Complete, with ${counted(items, 'item')}.`
      : `Incomplete (${audit.stopReason}), with ${counted(audit.totals.pending, 'item')} pending.`;
  return `${sent.length > 0 ? `Sent ${sent.join(', ')}.` : 'Nothing was sent.'} ${outcome}`;
}
