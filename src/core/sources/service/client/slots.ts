export interface Slots {
  /** Nothing when a slot was free, which spares the usual case a promise. */
  take(): Promise<void> | undefined;
  release(): void;
}

export function createSlots(count: number): Slots {
  // A queue as two stacks, because taking the first of a long array or set costs its length.
  let arriving: (() => void)[] = [];
  let leaving: (() => void)[] = [];
  let free = count;
  return {
    take() {
      if (free === 0) return new Promise((resolve) => arriving.push(resolve));
      free--;
      return undefined;
    },
    release() {
      if (leaving.length === 0) [leaving, arriving] = [arriving.reverse(), leaving];
      const next = leaving.pop();
      if (next) next();
      else free++;
    },
  };
}
