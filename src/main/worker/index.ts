// A utility process. It does whatever tasks main posts to it; its arguments are the workspace's folder and its role.
import type { Engine } from '../../core/engine-api.ts';
import { isDatabaseWanted, openEngine } from '../../core/engine.ts';
import { toProblem } from '../../core/index.ts';
import { fromProblem } from '../../shared/errors.ts';
import type { Outcome } from '../../shared/ipc.ts';
import type { FromWorker, TaskName, ToWorker } from './protocol.ts';
import { createTasks } from './tasks.ts';

const LET_GO_MS = 250;

const [folder = '', role] = process.argv.slice(2);
const post = (message: FromWorker): void => process.parentPort.postMessage(message);
const cancellation = new AbortController();
const inHand = new Set<Promise<void>>();
let engine: Engine | undefined;
let latestKey: Outcome<string> | undefined;

function databaseKey(): string {
  if (!latestKey) throw new Error('No task has come.');
  if (!latestKey.ok) throw fromProblem(latestKey.problem);
  return latestKey.value;
}

// Opened by the first task that needs it, so a failure to open is that task's problem and the next one tries again.
const tasks = createTasks(
  { folder, databaseKey, engine: () => (engine ??= openEngine(folder, databaseKey())) },
  {
    signal: cancellation.signal,
    onProgress: (progress) => post({ type: 'progress', progress }),
  },
);

async function perform(id: number, name: TaskName, args: unknown[]): Promise<void> {
  try {
    const value = await (tasks[name] as (...args: unknown[]) => unknown)(...args);
    post({ type: 'outcome', id, outcome: { ok: true, value } });
  } catch (error) {
    post({ type: 'outcome', id, outcome: { ok: false, problem: toProblem(error) } });
  }
}

async function end(): Promise<void> {
  await Promise.all(inHand);
  engine?.close();
  process.exit(0);
}

process.parentPort.on('message', ({ data: message }: { data: ToWorker }) => {
  if (message.type === 'cancel') return cancellation.abort();
  if (message.type === 'end') return void end();
  latestKey = message.databaseKey;
  const work = perform(message.id, message.name, message.args).finally(() => inHand.delete(work));
  inHand.add(work);
});

// A restore or a change of key, here or on the command line, replaces the database. An audit's draft cannot let go of it.
if (role !== 'audit') {
  setInterval(() => {
    if (!engine || inHand.size > 0 || !isDatabaseWanted(folder)) return;
    engine.close();
    engine = undefined;
  }, LET_GO_MS);
}

// A utility process outlives a stray rejection by default, which would leave its task unanswered for ever.
process.on('uncaughtException', () => process.exit(1));
process.on('unhandledRejection', () => process.exit(1));
// Ctrl-C reaches every process of the terminal. Main answers it, by cancelling and saving.
process.on('SIGINT', () => undefined);
