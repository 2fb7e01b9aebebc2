import { today } from '../series/decisions.ts';
import { earlierThan } from '../series/history.ts';
import { findAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { decisionsDigest, readMarks } from '../store/marks.ts';

/** Keeps the last result worked out from some audits, until what it rests on changes in any process. */
export function memoised<Ids extends string[], Value>(
  store: Store,
  compute: (...ids: Ids) => Value,
): (...ids: Ids) => Value {
  const { db } = store;
  const writes = db.prepare(`SELECT data_version || ':' || total_changes() FROM pragma_data_version`).pluck();
  const exposures = db.prepare('SELECT count(record) FROM audit_exposures WHERE audit = ?').pluck();

  /** Items change only during a run, which ends by saving the audit. */
  function inputsOf(id: string): unknown[] {
    const audit = findAudit(db, id);
    const progress = audit.state === 'running' ? writes.get() : exposures.get(audit.number);
    return [audit, progress, [...readMarks(db, audit)], decisionsDigest(db, audit), earlierThan(db, audit)];
  }

  let last: { key: string; value: Value } | undefined;
  // One transaction, so that a running audit is seen at one moment.
  return (...ids) =>
    db.transaction(() => {
      // The day is part of it, since decisions end by day.
      const key = JSON.stringify([ids.map(inputsOf), today(store)]);
      if (last?.key !== key) last = { key, value: compute(...ids) };
      return last.value;
    })();
}
