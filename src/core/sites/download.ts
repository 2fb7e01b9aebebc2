import { UserError } from '../../shared/errors.ts';
import { createDispatcher } from '../sources/http/dispatcher.ts';
import { exchange, plainBody, type NetworkError } from '../sources/http/transport.ts';

/** How long to wait for a server. An audit may be waiting, and the last good copy serves meanwhile. */
const PATIENCE_MS = 10_000;

const NETWORK_WORDS: Record<NetworkError, string> = {
  'no-connection': 'could not be reached',
  certificate: 'has a certificate that is not trusted',
  dropped: 'dropped the connection',
  'timed-out': 'did not answer in time',
  truncated: 'cut its reply short',
  oversized: 'sent far too much',
};

/** Rejects with a `UserError` that does not name the host, which may be a private mirror. */
export async function download(
  url: URL,
  systemProxy: string | undefined,
  cancel?: AbortSignal,
): Promise<Buffer> {
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(cancel ? [cancel] : [])]);
  const dispatcher = createDispatcher({ url, connections: 1, connectMs: PATIENCE_MS, systemProxy, signal });
  const headers = { 'user-agent': 'exposure-audit', 'accept-encoding': 'gzip' };
  const request = { origin: url.origin, path: url.pathname, method: 'GET', headers };
  try {
    for (let isRetry = false; ; isRetry = true) {
      const sent = exchange(dispatcher, request, PATIENCE_MS);
      signal.addEventListener('abort', () => sent.abort());
      const reply = await sent.result;
      if (signal.aborted) throw new UserError('cancelled', 'The download was cancelled.', '');
      if (typeof reply !== 'string' && reply.status === 200) return plainBody(reply);
      const mayPass =
        typeof reply === 'string' ? ['dropped', 'truncated'].includes(reply) : reply.status >= 500;
      if (mayPass && !isRetry) continue;
      const what = typeof reply === 'string' ? NETWORK_WORDS[reply] : `answered ${reply.status}`;
      throw new UserError('list-unavailable', `The server ${what}.`, '');
    }
  } finally {
    ending.abort();
    await dispatcher.destroy();
  }
}
