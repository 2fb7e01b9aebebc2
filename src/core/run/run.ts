import { kindTotal } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { describeOutgoing, type Outgoing } from '../../shared/outgoing.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import { logActivity } from '../store/activity.ts';
import { findAudit, saveAudit } from '../store/audits.ts';
import { createAnswerLog, type AnswerLog } from './answer-log.ts';
import { askCorpus } from '../sources/corpus/ask-corpus.ts';
import type { PendingLookups } from './pending-lookups.ts';
import type { Run, Work } from './save-items.ts';
import { INTERRUPTED, finishRun, type Ending } from './finish.ts';

/** Does the work that `prepare` gives, and leaves the audit settled however it ends. */
export async function runAudit(run: Run, prepare: () => Promise<Work> | Work): Promise<void> {
  const { store, audit, meter, circumstances } = run;
  const sentBefore = { ...audit.sent };
  meter.auditId = audit.id;
  audit.state = 'running';
  saveAudit(store.db, audit);
  try {
    const work = await prepare();
    const reasons = audit.imported ? await lookUp(run, work) : {};
    meter.start('finishing', null);
    finishRun(store, audit, { reasons, cutShort: circumstances.signal?.aborted ? 'cancelled' : undefined });
  } catch (error) {
    // A refused input is no interruption: the caller decides what becomes of the audit.
    if (error instanceof UserError && !audit.imported) throw error;
    try {
      finishRun(store, findAudit(store.db, audit.id), INTERRUPTED);
    } catch {
      // The first error is the one to tell of. The next process to open the folder settles the audit.
    }
    throw error;
  }
  logActivity(store, 'look-up', audit.id, describeRun(run, sentBefore));
}

async function lookUp(run: Run, { pending, scoreLater }: Work): Promise<Ending['reasons']> {
  const answers = createAnswerLog(run.store.db, run.audit);
  // Both run to their end before a fault of either is thrown, so that nothing writes after the audit is settled.
  const [asked, scored] = await Promise.allSettled([
    askSources(run, pending, answers),
    scoreLater?.(answers),
  ]);
  answers.flush();
  if (asked.status === 'rejected') throw asked.reason;
  if (scored.status === 'rejected') throw scored.reason;
  return asked.value;
}

async function askSources(run: Run, pending: PendingLookups, answers: AnswerLog): Promise<Ending['reasons']> {
  const { store, audit, meter, circumstances } = run;
  const { corpus, online, heldBack, signal } = circumstances;
  if (corpus && pending.passwords.size > 0) {
    audit.corpus = corpus.description;
    meter.start('looking-up', pending.passwords.size);
    await askCorpus(corpus, pending.passwords, { isLastWord: !online, signal }, ({ items }, answer) => {
      if (answer) answers.answer(items, answer);
      meter.advance();
    });
    const others = audit.sourceNotices.filter(
      ({ code }) => !corpus.notices.some((notice) => notice.code === code),
    );
    audit.sourceNotices = [...others, ...corpus.notices];
  }
  if (online && !signal?.aborted) {
    const { askService } = await import('../sources/service/lookups/ask-service.ts');
    return askService(store, { ...online, audit, answers, meter }, pending);
  }
  const reason = signal?.aborted ? 'cancelled' : (heldBack ?? 'interrupted');
  const passwordReason = corpus && !signal?.aborted ? 'corpus-gap' : reason;
  return {
    password: pending.passwords.size > 0 ? passwordReason : undefined,
    email: pending.addresses.size > 0 ? reason : undefined,
    card: pending.cards.size > 0 ? reason : undefined,
  };
}

function describeRun({ audit }: Run, before: Outgoing): string {
  const sent = describeOutgoing(audit.sent)
    .map(({ kind, name, count }) => ({
      name: name.charAt(0).toLowerCase() + name.slice(1),
      count: count - before[kind],
    }))
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => `${name}: ${count}`);
  const items = ITEM_KINDS.reduce((sum, kind) => sum + kindTotal(audit.totals, kind), 0);
  const outcome =
    audit.state === 'complete'
      ? `Complete, with ${counted(items, 'item')}.`
      : `Incomplete (${audit.stopReason}), with ${counted(audit.totals.pending, 'item')} pending.`;
  return `${sent.length > 0 ? `Sent ${sent.join(', ')}.` : 'Nothing was sent.'} ${outcome}`;
}
