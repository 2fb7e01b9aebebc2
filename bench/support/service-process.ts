// The first message is the sandbox's options, and is answered with its account. Each later one gets the request counts.
import { once } from 'node:events';
import { createSandboxStore } from '../../src/sandbox/data.ts';
import { ROUTES, type SandboxReply, type SandboxRequest } from '../../src/sandbox/endpoints.ts';
import { type SandboxOptions, startSandbox } from '../../src/sandbox/server.ts';
import type { RequestCounts } from './service.ts';

process.on('disconnect', () => process.exit());
const [options] = (await once(process, 'message')) as [SandboxOptions];
const store = createSandboxStore();
store.add({ passwords: options.data?.passwords });
let counts: RequestCounts = {};

function countAndAnswerOlderRoute(request: SandboxRequest): SandboxReply | undefined {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const route = ROUTES.get(pathname);
  if (route) counts[route.endpoint] = (counts[route.endpoint] ?? 0) + 1;
  // The vendor's client sends its prefix in the query.
  const partialSHA256 = searchParams.get('partial_sha256');
  return partialSHA256 ? route?.answer(store, searchParams, JSON.stringify({ partialSHA256 })) : undefined;
}

const sandbox = await startSandbox({ ...options, marked: false, extraRoute: countAndAnswerOlderRoute });
process.on('message', () => {
  process.send?.(counts);
  counts = {};
});
process.send?.(sandbox.account);
