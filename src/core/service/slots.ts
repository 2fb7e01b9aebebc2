export interface Slots {
  /** Nothing when a slot was free, which spares the usual case a promise. */
  take(): Promise<void> | undefined;
  release(): void;
}

export function createSlots(count: number): Slots {
  const waiting = new Set<() => void>();
  let free = count;
  return {
    take() {
      if (free === 0) return new Promise((resolve) => waiting.add(resolve));
      free--;
      return undefined;
    },
    release() {
      const [next] = waiting;
      if (!next) {
        free++;
        return;
      }
      waiting.delete(next);
      next();
    },
  };
}
