import { useSyncExternalStore } from 'react';

interface Store<Value> {
  change: (next: (value: Value) => Value) => void;
  useValue: () => Value;
}

/** A value that lasts as long as the page. Any code can change it, and only the components that show it are redrawn. */
export function createStore<Value>(value: Value): Store<Value> {
  const listeners = new Set<() => void>();
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  return {
    change(next) {
      value = next(value);
      for (const listener of listeners) listener();
    },
    useValue: () => useSyncExternalStore(subscribe, () => value),
  };
}
