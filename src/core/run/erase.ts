// Erases one person from a workspace. Their rows stay, with their verdicts, but nothing in them says who it was.
import { randomBytes } from 'node:crypto';
import { type ErasureRequest, describeErasure, type Erasure } from '../../shared/erasure.ts';
import type { DataKey } from '../engine-inputs.ts';
import { deriveKeys } from '../secrets/keys.ts';
import { noteRedactor, isOwner, personNamed } from '../series/people.ts';
import { logActivity } from '../store/activity.ts';
import { allAudits, findAudit, newestAuditNumber, saveAudit } from '../store/audits.ts';
import { checkpoint, inTransaction, type Db, type Store } from '../store/database.ts';
import { allOwners, removeOwners } from '../store/marks.ts';
import { pruneSealed } from '../store/pending.ts';
import {
  carriedMentions,
  type ItemPlace,
  blankRows,
  heldByOthers,
  lastingTargets,
  rowsOfPerson,
  type PersonRows,
} from '../store/person-rows.ts';
import { readRequests, saveRequest } from '../store/requests.ts';
import { allSeries } from '../store/series.ts';
import { MATCH_NAME_LENGTH } from '../store/tasks.ts';
import { countTotals } from '../store/totals.ts';
import { ERASED, eraseFromTasks, tasksOfPerson, tracesIn, type PersonTasks } from '../tasks/erase-tasks.ts';
import { freezeTasks } from '../tasks/replay.ts';
import { lockAuditNow } from './audit-lock.ts';
import { recoverAbandoned } from './finish.ts';
import { redactedSeals, sealWriter } from './seals.ts';

/**
 * Gives each digest and fingerprint of theirs a random stand-in, so that their rows still pair from audit to audit and
 * no guess can be tested. A password that someone else's entry has too keeps its fingerprint.
 */
function disguiser(db: Db, { entries, items }: PersonRows, { own }: PersonTasks): (text: string) => string {
  const traces = tracesIn(own);
  const keys = [...entries, ...items].flatMap(({ key }) => key ?? []);
  const ofKind = (isPassword: boolean): string[] =>
    items.flatMap(({ kind, fingerprint }) => ((kind === 'password') === isPassword ? fingerprint : []));
  const passwords = [...ofKind(true), ...traces.passwords];
  const shared = new Set(heldByOthers(db, passwords, items));
  const digests = [...keys, ...lastingTargets(db, keys), ...traces.digests].flatMap(
    (key) => /^[\w-]+/.exec(key)?.[0] ?? [],
  );
  const standIns = new Map<string, string>();
  for (const trace of [...digests, ...passwords, ...ofKind(false), ...traces.others]) {
    if (!trace || shared.has(trace)) continue;
    const standIn = randomBytes(trace.length).toString('hex').slice(0, trace.length);
    standIns.set(trace, standIn).set(trace.slice(0, MATCH_NAME_LENGTH), standIn.slice(0, MATCH_NAME_LENGTH));
  }
  return (text) => text.replace(/[\w-]+/g, (word) => standIns.get(word) ?? word);
}

function placesOf(items: ItemPlace[]): Set<string> {
  return new Set(items.map(({ audit, number }) => `${audit} ${number}`));
}

/** It takes the data key because a row that has no match keeps its carried cells inside its seal. */
export function erasePerson(store: Store, { text, dryRun }: ErasureRequest, dataKey: DataKey): Erasure {
  const { db } = store;
  const keys = deriveKeys(dataKey);
  recoverAbandoned(store);
  using locks = new DisposableStack();
  // A running audit may be about to save their row.
  for (const { id, state } of dryRun ? [] : allAudits(db))
    if (state === 'running') locks.use(lockAuditNow(store, id));

  function work(): Erasure {
    const named = personNamed(text);
    const rows = rowsOfPerson(db, named);
    const cards = rows.items.filter(({ kind, isOfEntry }) => kind === 'card' && !isOfEntry);
    const person = {
      ...named,
      redactNote: noteRedactor(
        named,
        cards.map(({ label }) => label),
      ),
    };
    const seals = (person.addressKey ? allAudits(db) : []).map((audit) => ({
      audit,
      lookups: redactedSeals(db, audit, keys, person.redact),
    }));
    const mentions = [
      ...carriedMentions(db, person),
      ...seals.flatMap(({ audit, lookups }) => lookups.map(([number]) => ({ audit: audit.number, number }))),
    ];
    const tasks = tasksOfPerson(db, person, rows);
    const marks = allOwners(db).filter(({ owner }) => isOwner(person, owner));
    const numbers = new Set([...rows.entries, ...rows.items, ...mentions].map(({ audit }) => audit));
    // An account is named by its address, and a path may hold one.
    const audits = allAudits(db).filter(
      ({ number, files, origin }) => numbers.has(number) || isOwner(person, JSON.stringify([files, origin])),
    );
    const withTasks = new Set([
      ...audits.map(({ seriesNumber }) => seriesNumber),
      ...[...tasks.own, ...tasks.mentioning].map(({ series }) => series),
    ]);
    const series = allSeries(db).filter(
      ({ number }) => withTasks.has(number) || marks.some((mark) => mark.series === number),
    );
    const count = (kind: string): number =>
      rows.items.filter((item) => item.kind === kind && !item.isOfEntry).length;
    const erasure: Erasure = {
      series: series.map(({ name }) => name),
      audits: audits.length,
      entries: rows.entries.length,
      addresses: count('email'),
      cards: count('card'),
      tasks: new Set(tasks.own.map(({ id }) => id)).size,
      ownerships: marks.length + tasks.ownerships,
      mentions: placesOf(mentions).difference(placesOf(rows.items)).size,
    };
    if (dryRun) return erasure;

    for (const request of readRequests(db).values()) {
      const isTheirs = request.person !== null && request.person === person.addressKey;
      saveRequest(
        db,
        isTheirs
          ? { ...request, reason: ERASED, person: null }
          : { ...request, reason: person.redact(request.reason) },
      );
    }
    if (series.length === 0) return erasure;

    const disguise = disguiser(db, rows, tasks);
    const newest = newestAuditNumber(db);
    for (const one of series) if (withTasks.has(one.number)) freezeTasks(db, one, newest);
    removeOwners(db, marks);
    eraseFromTasks(db, person, tasks, disguise);
    for (const { audit, lookups } of seals) {
      const seal = sealWriter(db, audit, keys);
      for (const [item, lookup] of lookups) seal(item, lookup);
    }
    blankRows(db, person, rows, disguise);
    for (const audit of audits.map(({ id }) => findAudit(db, id))) {
      for (const one of [audit, ...audit.files]) one.name = person.redactNote(one.name);
      // A look-up of theirs that was waiting is now given up.
      if (audit.totals.pending > 0) {
        audit.totals = countTotals(db, audit);
        audit.sealedPending = pruneSealed(db, audit.number, audit.kept);
      }
      saveAudit(db, audit);
    }
    logActivity(
      store,
      'delete',
      null,
      `A person was erased: ${describeErasure(erasure) || 'what decisions said of them'}.`,
    );
    return erasure;
  }

  if (dryRun) return db.transaction(work)();
  const erasure = inTransaction(db, work);
  checkpoint(db);
  return erasure;
}
