// A utility process. It does whatever tasks main posts to it; its one argument is the workspace's folder.
import type { Engine } from '../../core/engine-api.ts';
import { openEngine } from '../../core/engine.ts';
import { toProblem } from '../../core/index.ts';
import type { FromWorker, TaskName, ToWorker } from './protocol.ts';
import { createTasks } from './tasks.ts';

const [folder = ''] = process.argv.slice(2);
const post = (message: FromWorker): void => process.parentPort.postMessage(message);
const cancellation = new AbortController();
const inHand = new Set<Promise<void>>();
let engine: Engine | undefined;

// Opened by the first task that needs it, so a failure to open is that task's problem and the next one tries again.
const tasks = createTasks(() => (engine ??= openEngine(folder)), {
  signal: cancellation.signal,
  onProgress: (progress) => post({ type: 'progress', progress }),
});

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
  const work = perform(message.id, message.name, message.args).finally(() => inHand.delete(work));
  inHand.add(work);
});

// A utility process outlives a stray rejection by default, which would leave its task unanswered for ever.
process.on('uncaughtException', () => process.exit(1));
process.on('unhandledRejection', () => process.exit(1));
// Ctrl-C reaches every process of the terminal. Main answers it, by cancelling and saving.
process.on('SIGINT', () => undefined);
