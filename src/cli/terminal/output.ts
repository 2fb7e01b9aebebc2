import { setImmediate as nextTurn } from 'node:timers/promises';
import { escapedJson } from '../../core/index.ts';
import { systemCode, UserError, type Problem } from '../../shared/errors.ts';
import { paragraph, type Lines } from './layout.ts';

const BATCH = 1000;
const CLEAR_LINE = '\r\x1b[K';

/** Results go to standard output, as text or as exactly one JSON value. All else goes to standard error. */
export interface Output {
  json: boolean;
  quiet: boolean;
  /** A `text` that is a string is one paragraph. `list` is one more member of the JSON value, written in bounded memory however long it is. */
  result(
    value: object,
    text: string | (() => Lines),
    list?: { name: string; values: Iterable<unknown> },
  ): Promise<void>;
  /** A sentence or two for the person at the terminal. */
  note: (text: string) => void;
  tell(lines: Lines): void;
  /** A line that the next output replaces. For a terminal only. */
  transient(line: string): void;
  fail(problem: Problem, lines: Lines): Promise<void>;
  flush(): Promise<void>;
}

function written(stream: NodeJS.WriteStream, text: string): Promise<unknown> {
  return new Promise((resolve) => stream.write(text, resolve));
}

function* batches<Value>(values: Iterable<Value>): Generator<Value[]> {
  let batch: Value[] = [];
  for (const value of values) {
    if (batch.push(value) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export function createOutput({ json, quiet }: { json: boolean; quiet: boolean }): Output {
  const { stdout, stderr } = process;
  let state: 'empty' | 'in-list' | 'ended' = 'empty';
  let transientShown = false;
  // Each write's callback gets its error.
  for (const stream of [stdout, stderr]) stream.on('error', () => undefined);

  function transient(line: string): void {
    if (line || transientShown) stderr.write(CLEAR_LINE + line);
    transientShown = line !== '';
  }

  function tell(lines: Lines): void {
    transient('');
    stderr.write([...lines, ''].join('\n'));
  }

  /** False once there is no point in writing more. A reader that has seen enough, such as `head`, is no fault. */
  async function write(text: string, next = state): Promise<boolean> {
    if (state === 'ended') return false;
    state = next;
    const error = await written(stdout, text);
    // Writes to a file never wait, and would keep Ctrl-C from being heard.
    await nextTurn();
    if (!error) return true;
    state = 'ended';
    const code = systemCode(error);
    if (code === 'EPIPE' || code === 'ECONNRESET') return false;
    throw new UserError(
      'output-failed',
      `The result could not be written to standard output (${code ?? 'unknown cause'}).`,
      'Check the disk or the program that receives it. An audit is still saved: see "exposure-audit list".',
    );
  }

  async function writeLines(lines: Lines): Promise<void> {
    for (const batch of batches(lines)) if (!(await write(`${batch.join('\n')}\n`))) return;
  }

  async function writeList(value: object, name: string, values: Iterable<unknown>): Promise<void> {
    await write(escapedJson({ ...value, [name]: [] }).slice(0, -']}'.length), 'in-list');
    let separator = '';
    for (const batch of batches(values)) {
      if (!(await write(separator + escapedJson(batch).slice(1, -1)))) return;
      separator = ',';
    }
    await write(']}\n', 'ended');
  }

  return {
    json,
    quiet,
    transient,
    tell,
    note: (text) => tell(paragraph(text, { stream: stderr })),
    async result(value, text, list) {
      transient('');
      if (json && list) await writeList(value, list.name, list.values);
      else if (json) await write(`${escapedJson(value)}\n`, 'ended');
      else await writeLines(typeof text === 'string' ? paragraph(text) : text());
    },
    async fail(problem, lines) {
      tell(lines);
      // A list that is under way is closed, so that standard output still holds one value.
      const ending = `${state === 'in-list' ? '],' : '{'}"error":${escapedJson(problem)}}\n`;
      await write(json ? ending : '', 'ended').catch(() => undefined);
    },
    async flush() {
      transient('');
      await written(stderr, '');
    },
  };
}
