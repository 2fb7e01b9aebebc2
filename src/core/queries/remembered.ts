import type { Store } from '../store/database.ts';

/** Keeps the last result until the database changes, in any process, or the day does: decisions end by day. */
export function remembered<Args extends string[], Value>(
  store: Store,
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  const changes = store.db
    .prepare<[], string>(`SELECT data_version || ':' || total_changes() FROM pragma_data_version`)
    .pluck();
  let last: { key: string; value: Value } | undefined;
  return (...args) => {
    const key = JSON.stringify([args, changes.get(), store.now().toISOString().slice(0, 10)]);
    // One transaction, so that a running audit is seen at one moment.
    if (last?.key !== key) last = { key, value: store.db.transaction(() => compute(...args))() };
    return last.value;
  };
}
