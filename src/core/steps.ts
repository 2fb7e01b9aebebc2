/** Long work that pauses every few milliseconds, so that whoever runs it can let replies through in between. */
export type Steps<Result = void> = Generator<void, Result>;

const ROWS_PER_STEP = 25;

export function* inSteps<Row>(rows: Iterable<Row>, work: (row: Row) => unknown): Steps {
  let done = 0;
  for (const row of rows) {
    if (done++ === ROWS_PER_STEP) {
      done = 1;
      yield;
    }
    work(row);
  }
}

/** Runs all that remains without a pause. */
export function drain<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
