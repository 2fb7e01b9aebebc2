// Puts a second core to work. A thread shares its process, so what it is given never leaves that.
import { join } from 'node:path';
import { parentPort, Worker } from 'node:worker_threads';

/** The folder of each thread's source. The build gives each an entry of its name, beside the folder of shared chunks. */
export const THREADS = {
  'scoring-thread': 'kinds/vault/checks',
  'vault-thread': 'run',
  'card-saving-thread': 'store',
  'checkpoint-thread': 'store',
};

/** V8 would give each thread as much room for new objects as the process, which costs 40 MB and saves no time. */
const HEAP = { maxYoungGenerationSizeMb: 12 };

export interface Thread<Request, Reply> extends AsyncDisposable {
  /** Requests are answered in order. Once the thread has failed, all of them reject. */
  ask(request: Request): Promise<Reply>;
}

export function startThread<Request, Reply>(name: keyof typeof THREADS): Thread<Request, Reply> {
  const path = import.meta.filename.endsWith('.ts') ? `${THREADS[name]}/${name}.ts` : `../${name}.js`;
  const worker = new Worker(join(import.meta.dirname, path), { resourceLimits: HEAP });
  const waiting: PromiseWithResolvers<Reply>[] = [];
  let failure: Error | undefined;
  worker.on('message', (reply: Reply) => waiting.shift()?.resolve(reply));
  worker.on('error', (error: Error) => {
    failure = error;
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  return {
    ask(request) {
      if (failure) return Promise.reject(failure);
      const reply = Promise.withResolvers<Reply>();
      waiting.push(reply);
      worker.postMessage(request, []);
      return reply.promise;
    },
    async [Symbol.asyncDispose]() {
      await worker.terminate();
    },
  };
}

/** The thread's own side. An `answer` that is asynchronous must be asked one thing at a time. */
export function answerRequests(answer: (request: never) => unknown): void {
  const reply = async (request: never): Promise<void> => parentPort?.postMessage(await answer(request), []);
  // Whatever Node has been told to do with these, the thread must fail, or its request would wait for ever.
  process.on('unhandledRejection', (error) => {
    throw error;
  });
  parentPort?.on('message', (request) => void reply(request as never));
}
